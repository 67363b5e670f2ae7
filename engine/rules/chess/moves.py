"""Legal moves, found from the board's checks and pins, so that none has to be tried and undone.

Each `add…` function writes moves from `out` on, and returns the place after its last.
"""

import cython
from cython.cimports.engine.rules.bits import Bits, bit, lowest
from cython.cimports.engine.rules.chess.attacks import (
    END_RANKS,
    RANK_1,
    between,
    bishop_attacks,
    east,
    forward,
    king_attacks,
    knight_attacks,
    ray,
    rook_attacks,
    several,
    west,
)
from cython.cimports.engine.rules.chess.board import (
    BISHOP,
    CASTLING,
    EN_PASSANT,
    KNIGHT,
    MAX_MOVES,
    PAWN,
    QUEEN,
    ROOK,
    BoardRef,
    attackers,
    diagonal_sliders,
    king_of,
    occupied,
    passant_takers,
    straight_sliders,
)
from cython.cimports.engine.rules.position import Move, Moves


def generate(board: BoardRef, out: Moves, noisy_only: cython.bint) -> cython.int:
    king: cython.int = king_of(board, board.turn)
    wanted: Bits = board.sides[board.turn ^ 1] if noisy_only else ~board.sides[board.turn]
    end: Moves = out
    if not several(board.checkers):
        allowed: Bits = ~board.sides[board.turn]
        if board.checkers:
            allowed = board.checkers | between(king, lowest(board.checkers))
        end = add_all_pawn_moves(
            board, end, allowed, allowed & END_RANKS if noisy_only else allowed
        )
        end = add_piece_moves(board, end, allowed & wanted)
    if board.castling and not board.checkers and not noisy_only:
        end = add_castling(board, end)
    return add(end, king, safe_for_king(board, king_attacks(king) & wanted)) - out


def has_move(board: BoardRef) -> cython.bint:
    """Nearly always, a pawn or the king can step, and nothing need be generated."""
    mine: Bits = board.sides[board.turn]
    pawns: Bits = mine & board.kinds[PAWN] & ~board.pinned
    if not board.checkers and forward(pawns, board.turn) & ~occupied(board):
        return True
    steps: Bits = king_attacks(king_of(board, board.turn)) & ~mine
    while steps:
        if safe_for_king(board, steps & -steps):
            return True
        steps &= steps - 1
    moves = cython.declare(Move[MAX_MOVES])
    return generate(board, moves, False) > 0


def safe_for_king(board: BoardRef, squares: Bits) -> Bits:
    # Without the king, so that he cannot hide from a slider in his own shadow.
    taken: Bits = occupied(board) ^ bit(king_of(board, board.turn))
    safe: Bits = 0
    while squares:
        if not attackers(board, lowest(squares), board.turn ^ 1, taken):
            safe |= squares & -squares
        squares &= squares - 1
    return safe


def add_all_pawn_moves(board: BoardRef, out: Moves, captures: Bits, pushes: Bits) -> Moves:
    pawns: Bits = board.kinds[PAWN] & board.sides[board.turn]
    out = add_pawn_moves(board, out, pawns & ~board.pinned, captures, pushes)
    pawns &= board.pinned
    while pawns:
        pin: Bits = ray(king_of(board, board.turn), lowest(pawns))
        out = add_pawn_moves(board, out, pawns & -pawns, captures & pin, pushes & pin)
        pawns &= pawns - 1
    takers: Bits = passant_takers(board, board.passant) if board.passant else 0
    while takers:
        out[0] = lowest(takers) | lowest(board.passant) << 6 | EN_PASSANT
        out += 1
        takers &= takers - 1
    return out


def add_pawn_moves(board: BoardRef, out: Moves, pawns: Bits, captures: Bits, pushes: Bits) -> Moves:
    side: cython.int = board.turn
    step: cython.int = 8 - 16 * side
    ahead: Bits = forward(pawns, side)
    captures &= board.sides[side ^ 1]
    single: Bits = ahead & ~occupied(board)
    double: Bits = forward(single & RANK_1 << 16 + 24 * side, side) & ~occupied(board)
    out = add_pawn_steps(out, west(ahead) & captures, step - 1)
    out = add_pawn_steps(out, east(ahead) & captures, step + 1)
    out = add_pawn_steps(out, double & pushes, 2 * step)
    return add_pawn_steps(out, single & pushes, step)


def add_pawn_steps(out: Moves, targets: Bits, step: cython.int) -> Moves:
    while targets:
        move: Move = lowest(targets) - step | lowest(targets) << 6
        if targets & -targets & END_RANKS:
            out[0] = move | QUEEN << 12
            out[1] = move | ROOK << 12
            out[2] = move | BISHOP << 12
            out[3] = move | KNIGHT << 12
            out += 4
        else:
            out[0] = move
            out += 1
        targets &= targets - 1
    return out


def add_piece_moves(board: BoardRef, out: Moves, allowed: Bits) -> Moves:
    mine: Bits = board.sides[board.turn]
    taken: Bits = occupied(board)
    king: cython.int = king_of(board, board.turn)
    pieces: Bits = mine & board.kinds[KNIGHT] & ~board.pinned
    while pieces:
        origin: cython.int = lowest(pieces)
        out = add(out, origin, knight_attacks(origin) & allowed)
        pieces &= pieces - 1
    pieces = mine & diagonal_sliders(board)
    while pieces:
        origin = lowest(pieces)
        targets: Bits = bishop_attacks(origin, taken) & allowed
        out = add(out, origin, within_pin(board, king, origin, targets))
        pieces &= pieces - 1
    pieces = mine & straight_sliders(board)
    while pieces:
        origin = lowest(pieces)
        targets = rook_attacks(origin, taken) & allowed
        out = add(out, origin, within_pin(board, king, origin, targets))
        pieces &= pieces - 1
    return out


def within_pin(board: BoardRef, king: cython.int, origin: cython.int, targets: Bits) -> Bits:
    return targets & ray(king, origin) if board.pinned & bit(origin) else targets


def add(out: Moves, origin: cython.int, targets: Bits) -> Moves:
    while targets:
        out[0] = origin | lowest(targets) << 6
        out += 1
        targets &= targets - 1
    return out


def add_castling(board: BoardRef, out: Moves) -> Moves:
    king: cython.int = king_of(board, board.turn)
    rooks: Bits = board.castling & board.sides[board.turn]
    while rooks:
        if not between(king, lowest(rooks)) & occupied(board):
            target: cython.int = king + 2 if lowest(rooks) > king else king - 2
            path: Bits = between(king, target) | bit(target)
            if safe_for_king(board, path) == path:
                out[0] = king | target << 6 | CASTLING
                out += 1
        rooks &= rooks - 1
    return out

"""The board, and what a move does to it."""

import cython
from cython.cimports.engine.rules.bits import Bits, bit, lowest, scramble
from cython.cimports.engine.rules.chess.attacks import (
    DARK_SQUARES,
    RANK_1,
    between,
    diagonal_from,
    forward,
    knight_attacks,
    pawn_attacks,
    several,
    straight_from,
)
from cython.cimports.engine.rules.chess.board import (
    BISHOP,
    CASTLING,
    EMPTY,
    EN_PASSANT,
    KING,
    KNIGHT,
    PAWN,
    ROOK,
    BoardRef,
    attackers,
    diagonal_sliders,
    king_of,
    occupied,
    origin_of,
    promotion_of,
    straight_sliders,
    target_of,
    zobrist,
)
from cython.cimports.engine.rules.position import Move


def put(board: BoardRef, side: cython.int, kind: cython.int, square: cython.int) -> cython.void:
    board.kinds[kind] ^= bit(square)
    board.sides[side] ^= bit(square)
    board.placement ^= zobrist[side][kind][square]
    board.squares[square] = kind


def lift(board: BoardRef, side: cython.int, square: cython.int) -> cython.void:
    put(board, side, board.squares[square], square)  # A second time, the exclusive ors undo it.
    board.squares[square] = EMPTY


def advance(board: BoardRef, move: Move) -> cython.void:
    side: cython.int = board.turn
    origin: cython.int = origin_of(move)
    target: cython.int = target_of(move)
    kind: cython.int = board.squares[origin]
    skipped: Bits = 0
    board.clock += 1
    board.span += 1
    if board.squares[target] != EMPTY:
        lift(board, side ^ 1, target)
        board.clock = board.span = 0
    lift(board, side, origin)
    put(board, side, promotion_of(move) or kind, target)
    board.castling &= ~(bit(origin) | bit(target))
    if kind == PAWN:
        board.clock = board.span = 0
        if move & EN_PASSANT:
            lift(board, side ^ 1, target ^ 8)
        elif origin ^ target == 16:
            skipped = bit(target ^ 8)
    elif kind == KING:
        board.castling &= ~(RANK_1 << 56 * side)
        if move & CASTLING:
            lift(board, side, origin + 3 if target > origin else origin - 4)
            put(board, side, ROOK, (origin + target) >> 1)
    pass_turn(board, skipped)


def pass_turn(board: BoardRef, skipped: Bits) -> cython.void:
    board.number += board.turn
    board.turn ^= 1
    survey(board, skipped)


def survey(board: BoardRef, skipped: Bits) -> cython.void:
    """Find the checks, the pins, and whether a pawn that has just skipped a square can be taken."""
    king: cython.int = king_of(board, board.turn)
    theirs: Bits = board.sides[board.turn ^ 1]
    checkers: Bits = theirs & (
        knight_attacks(king) & board.kinds[KNIGHT]
        | pawn_attacks(bit(king), board.turn) & board.kinds[PAWN]
    )
    aiming: Bits = theirs & (
        diagonal_from(king) & diagonal_sliders(board)
        | straight_from(king) & straight_sliders(board)
    )
    board.pinned = 0
    while aiming:
        blockers: Bits = between(king, lowest(aiming)) & occupied(board)
        if not blockers:
            checkers |= aiming & -aiming
        elif not several(blockers):
            board.pinned |= blockers & ~theirs
        aiming &= aiming - 1
    board.checkers = checkers
    board.skipped = skipped
    board.passant = skipped if skipped and passant_takers(board, skipped) else 0


def passant_takers(board: BoardRef, skipped: Bits) -> Bits:
    """Two pawns leave their rank at once, which no pin describes: so each capture is tried."""
    side: cython.int = board.turn
    pawns: Bits = pawn_attacks(skipped, side ^ 1) & board.kinds[PAWN] & board.sides[side]
    takers: Bits = 0
    while pawns:
        pawn: Bits = pawns & -pawns
        after: Bits = occupied(board) ^ pawn ^ skipped ^ forward(skipped, side ^ 1)
        if not attackers(board, king_of(board, side), side ^ 1, after):
            takers |= pawn
        pawns ^= pawn
    return takers


def lacks_material(board: BoardRef) -> cython.bint:
    """No series of moves can mate: there is one knight at most, or only bishops of one colour."""
    if board.kinds[PAWN] | straight_sliders(board):
        return False
    bishops: Bits = board.kinds[BISHOP]
    if board.kinds[KNIGHT]:
        return not several(board.kinds[KNIGHT] | bishops)
    return not bishops & DARK_SQUARES or not bishops & ~DARK_SQUARES


def _fill_zobrist() -> None:
    state: Bits = 0
    for side in range(2):
        for kind in range(6):
            for square in range(64):
                state = scramble(state + 1)
                zobrist[side][kind][square] = state


_fill_zobrist()

"""Checks and attacks, found without making a move."""

import cython
from cython.cimports.engine.rules.bits import Bits, bit, lowest, popcount
from cython.cimports.engine.rules.chess.attacks import (
    bishop_attacks,
    diagonal_from,
    king_attacks,
    knight_attacks,
    pawn_attacks,
    rook_attacks,
    straight_from,
)
from cython.cimports.engine.rules.chess.board import (
    BISHOP,
    CASTLING,
    EN_PASSANT,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    Board,
    BoardRef,
    advance,
    attackers,
    diagonal_sliders,
    king_of,
    occupied,
    origin_of,
    promotion_of,
    reach_of,
    straight_sliders,
    target_of,
)
from cython.cimports.engine.rules.chess.exchange import exchange
from cython.cimports.engine.rules.chess.threats import Threats
from cython.cimports.engine.rules.position import Move, Moves

NOTABLE = cython.declare(cython.int, 100)  # The order score of a check, an escape or a lost piece.


def attacks_by(board: BoardRef, side: cython.int, kind: cython.int) -> Bits:
    pieces: Bits = board.kinds[kind] & board.sides[side]
    attacked: Bits = 0
    while pieces:
        attacked |= reach_of(side, kind, lowest(pieces), occupied(board))
        pieces &= pieces - 1
    return attacked


def attacks_beside_king(board: BoardRef) -> cython.int:
    """The rival's attacks on the squares round the king of the side to move. Its king's aside."""
    rival: cython.int = board.turn ^ 1
    ring: Bits = king_attacks(king_of(board, board.turn))
    total: cython.int = popcount(pawn_attacks(board.kinds[PAWN] & board.sides[rival], rival) & ring)
    pieces: Bits = board.sides[rival] & ~(board.kinds[PAWN] | board.kinds[KING])
    while pieces:
        square: cython.int = lowest(pieces)
        total += popcount(reach_of(rival, board.squares[square], square, occupied(board)) & ring)
        pieces &= pieces - 1
    return total


def find_checking_squares(board: BoardRef, out: cython.pointer[Bits]) -> cython.void:
    king: cython.int = king_of(board, board.turn ^ 1)
    out[PAWN] = pawn_attacks(bit(king), board.turn ^ 1)
    out[KNIGHT] = knight_attacks(king)
    out[BISHOP] = bishop_attacks(king, occupied(board))
    out[ROOK] = rook_attacks(king, occupied(board))
    out[QUEEN] = out[BISHOP] | out[ROOK]
    out[KING] = 0


def map_threats(board: BoardRef, threats: cython.pointer[Threats]) -> cython.void:
    rival: cython.int = board.turn ^ 1
    attacked: Bits = pawn_attacks(board.kinds[PAWN] & board.sides[rival], rival)
    threats.by_lesser[KNIGHT] = threats.by_lesser[BISHOP] = attacked
    attacked |= attacks_by(board, rival, KNIGHT) | attacks_by(board, rival, BISHOP)
    threats.by_lesser[ROOK] = attacked
    attacked |= attacks_by(board, rival, ROOK)
    threats.by_lesser[QUEEN] = attacked
    attacked |= attacks_by(board, rival, QUEEN)
    threats.attacked = attacked | king_attacks(king_of(board, rival))
    find_checking_squares(board, threats.checking)
    threats.surveyed = board.placement + board.turn


def quiet_score(board: BoardRef, threats: cython.pointer[Threats], move: Move) -> cython.int:
    """Safe checks and escapes from a cheaper piece come first, and moves that lose a piece last."""
    if threats.surveyed != board.placement + board.turn:
        map_threats(board, threats)
    kind: cython.int = board.squares[origin_of(move)]
    target: Bits = bit(target_of(move))
    checking: cython.bint = threats.checking[kind] & target != 0
    if threats.by_lesser[kind] & target or (
        threats.attacked & target and not is_guarded(board, move)
    ):
        return 0 if checking else -NOTABLE
    return NOTABLE * (checking + (threats.by_lesser[kind] & bit(origin_of(move)) != 0))


def is_guarded(board: BoardRef, move: Move) -> cython.bint:
    """Where nothing cheaper attacks a piece, one guard is nearly always enough; not so a pawn."""
    if board.squares[origin_of(move)] == PAWN:
        return exchange(board, move) >= 0
    taken: Bits = occupied(board) ^ bit(origin_of(move))
    return attackers(board, target_of(move), board.turn, taken) != 0


def checks(board: BoardRef, move: Move) -> cython.bint:
    after = cython.declare(Board)
    if move & (CASTLING | EN_PASSANT) or promotion_of(move):
        after = board[0]
        advance(cython.address(after), move)
        return after.checkers != 0
    king: cython.int = king_of(board, board.turn ^ 1)
    kind: cython.int = board.squares[origin_of(move)]
    origin: Bits = bit(origin_of(move))
    target: Bits = bit(target_of(move))
    if kind == PAWN and pawn_attacks(target, board.turn) & bit(king):
        return True
    if kind == KNIGHT and knight_attacks(king) & target:
        return True
    if not (diagonal_from(king) | straight_from(king)) & (origin | target):
        return False
    taken: Bits = occupied(board) ^ origin | target
    diagonal: Bits = diagonal_sliders(board) & board.sides[board.turn]
    straight: Bits = straight_sliders(board) & board.sides[board.turn]
    diagonal ^= origin | target if diagonal & origin else 0
    straight ^= origin | target if straight & origin else 0
    return bishop_attacks(king, taken) & diagonal | rook_attacks(king, taken) & straight != 0


def safe_checks(board: BoardRef, out: Moves) -> cython.int:
    """Direct checks by a piece that is not pinned, and that captures nothing and is not lost."""
    checking = cython.declare(Bits[6])
    find_checking_squares(board, checking)
    count: cython.int = 0
    kind: cython.int
    for kind in range(KNIGHT, KING):
        pieces: Bits = board.kinds[kind] & board.sides[board.turn] & ~board.pinned
        while pieces:
            targets: Bits = reach_of(board.turn, kind, lowest(pieces), occupied(board))
            targets &= checking[kind] & ~occupied(board)
            while targets:
                out[count] = lowest(pieces) | lowest(targets) << 6
                count += exchange(board, out[count]) >= 0
                targets &= targets - 1
            pieces &= pieces - 1
    return count

"""What a capture or a promotion is likely to win, judged without a search."""

import cython
from cython.cimports.engine.rules.bits import Bits, bit
from cython.cimports.engine.rules.chess.attacks import END_RANKS
from cython.cimports.engine.rules.chess.board import (
    EN_PASSANT,
    KING,
    PAWN,
    QUEEN,
    BoardRef,
    attackers,
    occupied,
    origin_of,
    promotion_of,
    target_of,
)
from cython.cimports.engine.rules.chess.exchange import worth
from cython.cimports.engine.rules.position import Move

# A knight equals a bishop, so that neither trade of the two counts as a loss. No king is taken.
worth[:] = [100, 325, 325, 500, 950, 0, 0]


def noisy_score(board: BoardRef, move: Move) -> cython.int:
    """What the move loses, if it loses; else most valuable victim, then least valuable attacker."""
    attacker: cython.int = board.squares[origin_of(move)]
    gain: cython.int = capture_value(board, move)
    if gain < worth[attacker] or promotion_of(move):
        balance: cython.int = exchange(board, move)
        if balance < 0:
            return balance
    return 4 * gain - attacker


def capture_value(board: BoardRef, move: Move) -> cython.int:
    gain: cython.int = worth[PAWN] if move & EN_PASSANT else worth[board.squares[target_of(move)]]
    return gain + worth[promotion_of(move)] - worth[PAWN] if promotion_of(move) else gain


def exchange(board: BoardRef, move: Move) -> cython.int:
    """Static exchange evaluation: the balance when both sides take on the target while it pays."""
    target: cython.int = target_of(move)
    taken: Bits = occupied(board) & ~(bit(origin_of(move)) | bit(target))
    if move & EN_PASSANT:
        taken ^= bit(target ^ 8)
    victim: cython.int = promotion_of(move) or board.squares[origin_of(move)]
    return capture_value(board, move) - recapture(board, target, board.turn ^ 1, victim, taken)


def recapture(
    board: BoardRef, square: cython.int, side: cython.int, victim: cython.int, taken: Bits
) -> cython.int:
    """What `side` gains by taking with its cheapest piece, or 0 if it declines. Pins aside."""
    takers: Bits = attackers(board, square, side, taken)
    if not takers:
        return 0
    kind: cython.int = PAWN
    while not takers & board.kinds[kind]:
        kind += 1
    takers &= board.kinds[kind]
    taken ^= takers & -takers
    gain: cython.int = worth[victim]
    if kind == KING:
        return 0 if attackers(board, square, side ^ 1, taken) else gain
    if kind == PAWN and bit(square) & END_RANKS:
        kind = QUEEN
        gain += worth[QUEEN] - worth[PAWN]
    gain -= recapture(board, square, side ^ 1, kind, taken)
    return max(0, gain)

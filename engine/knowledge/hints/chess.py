import cython
from cython.cimports.engine.knowledge.hints.hints import CORRECTION_ENTRIES
from cython.cimports.engine.rules.bits import Bits, scramble
from cython.cimports.engine.rules.chess.board import (
    PAWN,
    BoardRef,
    origin_of,
    phase_of,
    plain_key_after,
    target_of,
)
from cython.cimports.engine.rules.chess.exchange import capture_value, noisy_score, worth
from cython.cimports.engine.rules.chess.position import Chess
from cython.cimports.engine.rules.chess.threats import Threats, attacks_beside_king, quiet_score
from cython.cimports.engine.rules.position import Key, Move

if not cython.compiled:
    from engine.knowledge.hints.hints import Hints
    from engine.rules.position import Position


class ChessHints(Hints):
    if not cython.compiled:
        threats: Threats

    def __init__(self) -> None:
        self.predicts_keys = True

    def order_score(self, position: Position, move: Move) -> cython.int:
        if position.is_noisy(move):
            return noisy_score(board_of(position), move)
        return quiet_score(board_of(position), cython.address(self.threats), move)

    def move_index(self, position: Position, move: Move) -> cython.int:
        return origin_of(move) | target_of(move) << 6

    def piece_to(self, position: Position, move: Move) -> cython.int:
        return board_of(position).squares[origin_of(move)] * 64 + target_of(move)

    def capture_value(self, position: Position, move: Move) -> cython.double:
        return capture_value(board_of(position), move) / cython.cast(cython.double, worth[PAWN])

    def margin_scale(self, position: Position) -> cython.double:
        """From two thirds in a pawn ending, to about 1.3 with all the pieces."""
        return 0.675 + 0.025 * phase_of(board_of(position))

    def danger(self, position: Position) -> cython.double:
        """A side that has accepted a sacrifice stands well by the evaluation, until it is mated."""
        return 0.3 * attacks_beside_king(board_of(position))

    def correction_keys(self, position: Position, out: cython.p_int) -> cython.void:
        """By the pawns, and by where each side's other pieces stand."""
        board: BoardRef = board_of(position)
        pawns: Bits = board.kinds[PAWN]
        out[0] = scramble(scramble(pawns) + (pawns & board.sides[0])) % CORRECTION_ENTRIES
        out[1] = scramble(board.sides[0] & ~pawns) % CORRECTION_ENTRIES
        out[2] = scramble(board.sides[1] & ~pawns) % CORRECTION_ENTRIES

    def key_after(self, position: Position, move: Move) -> Key:
        return plain_key_after(board_of(position), move)


def board_of(position: Position) -> BoardRef:
    return cython.address(cython.cast(Chess, position).board)

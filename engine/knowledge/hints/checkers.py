import cython
from cython.cimports.engine.knowledge.hints.hints import MOVE_INDICES
from cython.cimports.engine.rules.bits import Bits, bit, popcount
from cython.cimports.engine.rules.checkers.board import (
    BOTTOM_ROW,
    CENTRE,
    ORIGIN_SHIFT,
    TOP_ROW,
    Board,
    captured,
    crowns,
    move_pieces,
    origin,
    target,
)
from cython.cimports.engine.rules.checkers.position import Checkers, board_key
from cython.cimports.engine.rules.position import Key, Move

if not cython.compiled:
    from engine.knowledge.hints.hints import Hints
    from engine.rules.position import Position


class CheckersHints(Hints):
    def __init__(self) -> None:
        self.predicts_keys = True

    def order_score(self, position: Position, move: Move) -> cython.int:
        """Material first; then towards the centre, and not off the back row."""
        kings: Bits = cython.cast(Checkers, position).board.kings
        gain: cython.int = 100 * popcount(captured(move)) + 30 * popcount(captured(move) & kings)
        if gain or crowns(move):
            return gain + 30 * crowns(move)
        guard: Bits = bit(origin(move)) & (BOTTOM_ROW | TOP_ROW) & ~kings
        return 4 * popcount(bit(target(move)) & CENTRE) - 8 * popcount(guard)

    def move_index(self, position: Position, move: Move) -> cython.int:
        return (move >> ORIGIN_SHIFT) % MOVE_INDICES

    def key_after(self, position: Position, move: Move) -> Key:
        board: Board = cython.cast(Checkers, position).board
        move_pieces(cython.address(board), position.turn, move)
        return board_key(cython.address(board), position.turn ^ 1)

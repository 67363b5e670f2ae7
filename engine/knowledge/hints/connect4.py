import cython
from cython.cimports.engine.rules.bits import Bits, lowest, popcount
from cython.cimports.engine.rules.connect4 import (
    COLUMNS,
    STRIDE,
    Connect4,
    has_four,
    key_of,
    threats,
)
from cython.cimports.engine.rules.position import Key, Move

if not cython.compiled:
    from engine.knowledge.hints.hints import Hints
    from engine.rules.position import Position


class Connect4Hints(Hints):
    def __init__(self) -> None:
        self.predicts_keys = True

    def order_score(self, position: Position, move: Move) -> cython.int:
        """Win, or block; never play under a rival's threat; else make threats, near the middle."""
        mine: Bits = cython.cast(Connect4, position).board.mover
        taken: Bits = cython.cast(Connect4, position).board.taken
        if has_four(mine | move):
            return 10_000
        dangers: Bits = threats(mine ^ taken, taken)
        if dangers & (move | move << 1):
            return 5_000 if dangers & move else -5_000
        made: cython.int = popcount(threats(mine | move, taken | move))
        return 200 * made - 40 * abs(lowest(move) // STRIDE - COLUMNS // 2)

    def move_index(self, position: Position, move: Move) -> cython.int:
        return lowest(move)

    def key_after(self, position: Position, move: Move) -> Key:
        taken: Bits = cython.cast(Connect4, position).board.taken
        return key_of(cython.cast(Connect4, position).board.mover ^ taken, taken | move)

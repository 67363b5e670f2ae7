import cython
from cython.cimports.engine.knowledge.hints.hints import MOVE_INDICES
from cython.cimports.engine.rules.backgammon.board import (
    BAR,
    HOP_BITS,
    OFF,
    ROLL,
    SIDE_BYTES,
    Side,
    hops_of,
    origin_of,
    target_of,
)
from cython.cimports.engine.rules.backgammon.position import Backgammon
from cython.cimports.engine.rules.bits import scramble
from cython.cimports.engine.rules.position import Move
from cython.cimports.libc.string import memcpy

if not cython.compiled:
    from engine.knowledge.hints.hints import Hints
    from engine.rules.position import Position


class BackgammonHints(Hints):
    def order_score(self, position: Position, move: Move) -> cython.int:
        if move & ROLL:
            return 0
        mine = cython.declare(cython.uchar[SIDE_BYTES])
        memcpy(mine, cython.cast(Backgammon, position).board.checkers[position.turn], SIDE_BYTES)
        theirs: Side = cython.cast(Backgammon, position).board.checkers[position.turn ^ 1]
        score: cython.int = 0
        hit: cython.int = 0
        hops: Move = hops_of(move)
        while hops:
            origin: cython.int = origin_of(hops)
            target: cython.int = target_of(hops)
            score -= point_score(origin, mine[origin]) + point_score(target, mine[target])
            mine[origin] -= 1
            mine[target] += 1
            score += point_score(origin, mine[origin]) + point_score(target, mine[target])
            if target != OFF and theirs[BAR - target] and not hit >> target & 1:
                hit |= 1 << target
                score += 12 + target  # The checker that is hit loses `target` pips.
            hops >>= HOP_BITS
        return score

    def move_index(self, position: Position, move: Move) -> cython.int:
        return scramble(move) % MOVE_INDICES


def point_score(point: cython.int, count: cython.int) -> cython.int:
    """Roughly, in hundredths of a point: a blot is a risk, and points near the five are best."""
    if point == OFF:
        return 10 * count
    if count < 2:
        return -6 * count
    return max(4, 16 - 3 * abs(point - 5)) - max(0, count - 3)

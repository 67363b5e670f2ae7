"""How well a wall of made points holds a backgammon checker. Both evaluations ask.

The table is by the twelve points in front of the checker, with the nearest in the top bit.
"""

import cython
from cython.cimports.engine.evaluation.blockades import stopped_by_wall


def _count_stopped_rolls() -> None:
    wall: cython.int
    first: cython.int
    second: cython.int
    for wall in range(4096):
        for first in range(1, 7):
            for second in range(1, 7):
                at_once: cython.int = wall >> 12 - first & wall >> 12 - second
                stopped_by_wall[wall] += (at_once | wall >> 12 - first - second) & 1


_count_stopped_rolls()

"""A policy, as the search sees it. Each game that has one subclasses this."""

import cython
from cython.cimports.engine.rules.position import Moves

if not cython.compiled:
    from engine.rules.position import Position

    ODDS_UNIT: int


class Policy:
    """One instance serves every search of its game, in all threads, so it never changes."""

    def rate(
        self, position: Position, moves: Moves, count: cython.int, out: cython.p_int
    ) -> cython.void:
        """Write each of these quiet moves' points. Only their differences mean anything."""

"""A policy, as the search sees it. Each game that has one subclasses this."""

import cython
from cython.cimports.engine.knowledge.policies.policy import MAX_RATED
from cython.cimports.engine.rules.position import Move, Moves

if not cython.compiled:
    from engine.rules.position import Position

    ODDS_UNIT: int


class Policy:
    """One instance serves every search of its game, in all threads, so it never changes."""

    def rate(
        self, position: Position, moves: Moves, count: cython.int, out: cython.p_int
    ) -> cython.void:
        """Write each of these quiet moves' points. Only their differences mean anything."""

    def _points(self, position: Position, moves: list[str]) -> list[int]:
        """`rate`, as tests reach it."""
        codes = cython.declare(Move[MAX_RATED])
        points = cython.declare(cython.int[MAX_RATED])
        for index, move in enumerate(moves):
            codes[index] = position._code(move)
        self.rate(position, codes, len(moves), points)
        return [points[index] for index in range(len(moves))]

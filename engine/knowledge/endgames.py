"""Endgame tables, as the search sees them. Each game that has some subclasses this."""

import cython

if not cython.compiled:
    from engine.rules.position import Position


class Endgames:
    """One instance serves every search of its game, in all threads, so it never changes."""

    def probe(self, position: Position, ply: cython.int, score: cython.p_double) -> cython.bint:
        """If a table holds this unfinished position, write its score for the side to move.

        The search is `ply` plies from its root, and a win's distance counts from there.
        """
        return False

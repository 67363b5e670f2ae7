"""Early repetition: whoever gains by repeating a position once can do so until the game is drawn.

So the second time counts as the draw, which the search then sees four plies sooner.
"""

import cython

if not cython.compiled:
    from engine.algorithms.state import Search


def is_repetition(s: Search) -> cython.bint:
    """Only since the root: what stood once before it was not this search's choice."""
    span: cython.int = min(s.ply, s.position.reversible_plies())
    if span < 4 or not s.position.repetitions(s.position.key(), span):
        return False
    s.estimates += 1  # The score belongs to this path, and proves nothing of the position.
    return True

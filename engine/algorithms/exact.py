"""The calls by which a search of a typed tree averages in fractions, which need the GIL.

`engine.evaluation.averages` says what each does. Board games average in doubles.
"""

from collections.abc import Callable

import cython
from cython.cimports.engine.algorithms.stack import Value
from cython.cimports.engine.evaluation.tree import TreeEvaluator
from cython.cimports.engine.rules.position import Moves

from engine.evaluation.averages import Averages

if not cython.compiled:
    from engine.algorithms.state import Search


def begin(
    s: Search, outcomes: Moves, count: cython.int, lowest: Value, highest: Value
) -> cython.void:
    """The moves of a player weigh the same."""
    shares = [1.0] * count
    for index in range(count if s.position.at_chance else 0):
        shares[index] = s.position.probability(outcomes[index])
    _call(s, Averages.begin, s.position.key(), s.position.turn, shares, lowest, highest)


def raise_floor(s: Search, index: cython.int, score: Value) -> Value:
    return _call(s, Averages.raise_floor, index, score)


def add(s: Search, index: cython.int, score: Value) -> Value:
    return _call(s, Averages.add, index, score)


def alpha_for(s: Search, index: cython.int, alpha: Value) -> Value:
    return _call(s, Averages.alpha_for, index, alpha)


def beta_for(s: Search, index: cython.int, beta: Value) -> Value:
    return _call(s, Averages.beta_for, index, beta)


def end(s: Search, at_most: cython.bint) -> Value:
    return _call(s, Averages.end, at_most)


def end_fallible(s: Search, error: cython.double) -> Value:
    return _call(s, Averages.end_fallible, error)


def _call(s: Search, method: Callable[..., float | None], *arguments: object) -> float:
    """An exception, such as Ctrl-C's, stops the search and is raised when it has unwound."""
    try:
        if not s.stopped:
            return method(cython.cast(TreeEvaluator, s.evaluator).averages, *arguments) or 0
    except BaseException as error:
        s.budget.error, s.stopped, s.next_poll = error, True, s.nodes
    return 0

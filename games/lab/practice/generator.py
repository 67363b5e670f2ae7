"""Setting exercises from a seed: random trees are drawn until one has something to teach."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from random import Random

from engine.algorithms.orders import ORDERS
from engine.rules.tree_text import TreeNode
from engine.trace.snapshot import Player
from games.lab.practice.exercise import Convention, Exercise, Kind, Part, Size
from games.lab.practice.keys.monte_carlo import iteration_to_work
from games.lab.practice.keys.unknown import UnknownKey
from games.lab.practice.solution import Solution
from games.lab.trees.generators import lettered
from games.lab.trees.names import named
from games.lab.trees.typed_tree import TypedTree

LAST_SEED = 999_999

# The children per node, level by level. A negative number is a level of chance nodes.
_SHAPES: dict[Kind, dict[Size, list[tuple[int, ...]]]] = {
    Kind.MINIMAX: {
        Size.SMALL: [(3, 3), (2, 2, 2)],
        Size.MEDIUM: [(3, 2, 3), (2, 2, 2, 2)],
        Size.LARGE: [(3, 3, 3), (3, 2, 2, 2)],
    },
    Kind.ALPHABETA: {
        Size.SMALL: [(3, 3), (2, 2, 2)],
        Size.MEDIUM: [(2, 2, 2, 2), (3, 2, 2)],
        Size.LARGE: [(3, 2, 2, 2), (2, 3, 2, 2)],
    },
    Kind.EXPECTIMINIMAX: {
        Size.SMALL: [(3, -2), (2, -3)],
        Size.MEDIUM: [(3, -2, 2), (2, -3, 2)],
        Size.LARGE: [(3, -2, 2, -2), (2, -3, 2, -2)],
    },
    Kind.GHOSTS: {
        Size.SMALL: [(2, 2, 2)],
        Size.MEDIUM: [(3, 2, 2)],
        Size.LARGE: [(2, 2, 2, 2), (3, 2, 2, 2)],
    },
    Kind.UNKNOWN: {
        Size.SMALL: [(2, 3), (3, 2)],
        Size.MEDIUM: [(3, 3), (2, 2, 2)],
        Size.LARGE: [(3, 2, 2), (2, 2, 3)],
    },
    Kind.UNIFORM: {
        Size.SMALL: [(3, -3), (2, -4)],
        Size.MEDIUM: [(3, -2, 2), (2, -3, 2)],
        Size.LARGE: [(3, -3, 2), (2, -2, 2, -3)],
    },
    Kind.STAR1: {
        Size.SMALL: [(3, -2), (2, -3)],
        Size.MEDIUM: [(3, -3), (3, -2, 2)],
        Size.LARGE: [(3, -3, 2)],
    },
    Kind.MAXN: {
        Size.SMALL: [(3, 2), (2, 3)],
        Size.MEDIUM: [(2, 2, 2)],
        Size.LARGE: [(3, 2, 2), (2, 3, 2)],
    },
    Kind.MCTS: {
        Size.SMALL: [(3, 2, 2, 2)],
        Size.MEDIUM: [(3, 2, 2, 2), (2, 3, 2, 2)],
        Size.LARGE: [(2, 2, 2, 2, 2)],
    },
}
_SHAPES[Kind.CUTS] = _SHAPES[Kind.ORDER] = _SHAPES[Kind.ALPHABETA]
_ODDS: dict[int, list[tuple[int, ...]]] = {
    2: [(1, 1), (1, 3), (1, 2), (1, 4), (2, 3), (1, 9)],
    3: [(2, 1, 1), (1, 1, 1), (1, 2, 2), (1, 2, 3)],
}
_LEAVES = range(-5, 16)
_STAR1_RANGE = 0, 10
# No leaf is at an end of the range, where versions of Star1 differ in what they cut.
_LEAVES_OF = {Kind.STAR1: range(1, 10), Kind.MCTS: range(2)}
_UTILITIES = range(10)
_LEVEL = {Size.SMALL: 1, Size.MEDIUM: 2, Size.LARGE: 3}


@lru_cache(maxsize=512)
def seeded(kind: Kind, size: Size, seed: int) -> Exercise:
    """A number always gives the same tree, so a kind's draws from `random` must never change."""
    random = Random(f"{kind.value} {size.value} {seed}")
    return _drawn(kind, size, seed, random, random)


def variant(kind: Kind, size: Size, pattern: int, random: Random) -> Exercise:
    """Those of one pattern have the same shape, first player and order, and other leaves."""
    return _drawn(kind, size, pattern, Random(pattern), random)


def _drawn(kind: Kind, size: Size, seed: int, pattern: Random, random: Random) -> Exercise:
    shape = pattern.choice(_SHAPES[kind][size])
    min_first = size is not Size.SMALL and pattern.random() < 0.25
    min_first &= kind not in (Kind.GHOSTS, Kind.MAXN, Kind.MCTS)
    while True:
        tree = TypedTree(_grow(kind, shape, min_first, random)[0], min_first)
        if exercise := _set_on(tree, kind, size, seed, random):
            return exercise


def _set_on(tree: TypedTree, kind: Kind, size: Size, seed: int, random: Random) -> Exercise | None:
    """None if the tree has too little to teach."""
    if kind is Kind.UNKNOWN:
        return _with_unknown_leaf(tree, size, random)
    if kind is Kind.MAXN:
        return _with_utilities(tree, 2 if size is Size.SMALL else 3, random)
    if kind is Kind.MCTS:
        exercise = Exercise(named(lettered(tree)), kind)
        iteration = iteration_to_work(exercise, _LEVEL[size])
        return replace(exercise, iteration=iteration) if iteration else None
    if kind is Kind.GHOSTS:
        for path, node in tree.walk():
            node.player = 1 if len(path) == 2 else None
    exercise = Exercise(
        lettered(tree),
        kind,
        order=list(ORDERS)[(seed - 1) % len(ORDERS)] if kind is Kind.ORDER else None,
        value_range=_STAR1_RANGE if kind is Kind.STAR1 else None,
    )
    # Judged under both rules for a tie, so that a number means one tree under all conventions.
    rules = (False, True) if kind.algorithm == "alphabeta" else (False,)
    solutions = (Solution.of(replace(exercise, convention=Convention(strict))) for strict in rules)
    return exercise if all(_is_instructive(solution, size) for solution in solutions) else None


def _with_unknown_leaf(tree: TypedTree, size: Size, random: Random) -> Exercise | None:
    """The move depends on x, and so does a cut. Beyond the small ones, some range has two ends."""
    leaf = random.choice(
        [node for path, node in tree.walk() if path[-1:] == (0,) and not node.children]
    )
    leaf.value, leaf.is_unknown = None, True
    key = UnknownKey(Exercise(named(lettered(tree)), Kind.UNKNOWN))
    answers = {key.answer(slot) for slot in key.slots if slot.part is Part.PRUNED}
    moves = {one.move for one in key.ranges}
    return key.exercise if len(moves) > 1 and len(answers) >= min(_LEVEL[size], 2) else None


def _with_utilities(tree: TypedTree, players: int, random: Random) -> Exercise | None:
    """Nobody has a tie to break."""
    for node in tree.nodes():
        if not node.children:
            node.value, node.utilities = None, tuple(random.choices(_UTILITIES, k=players))
    solution = Solution.of(Exercise(lettered(tree), Kind.MAXN))
    for path in solution.visited:
        own = [solution.score(child).values[tree.turn(path)] for child in solution.entered(path)]
        if own and own.count(max(own)) > 1:
            return None
    return solution.exercise


def _grow(kind: Kind, shape: Sequence[int], is_min: bool, random: Random) -> tuple[TreeNode, int]:
    """A subtree and its value, which is a whole number at chance nodes too."""
    leaves = _LEAVES_OF.get(kind, _LEAVES)
    if not shape:
        value = random.choice(leaves)
        return TreeNode(value=value), value
    width, is_chance = abs(shape[0]), shape[0] < 0
    is_uniform = is_chance and kind is Kind.UNIFORM
    odds = [1] * width
    if is_chance and not is_uniform:
        # Two different values average to a whole number only if they lie far enough apart.
        possible = [one for one in _ODDS[width] if sum(one) < len(leaves)]
        odds = random.sample(random.choice(possible), width)
    while True:
        below = [_grow(kind, shape[1:], is_min == is_chance, random) for _ in range(width)]
        values = [value for _, value in below]
        node = TreeNode(is_chance=is_chance, children=[child for child, _ in below])
        node.is_uniform = is_uniform
        must_differ = is_chance or kind is Kind.ORDER or (len(shape) == 1 and kind is not Kind.MCTS)
        if len(set(values)) < width and must_differ:
            continue
        if not is_chance:
            return node, min(values) if is_min else max(values)
        mean = Fraction(sum(n * value for n, value in zip(odds, values, strict=True)), sum(odds))
        if mean.denominator == 1:
            for child, share in zip(node.children, odds, strict=True):
                child.probability = share / sum(odds)
            return node, int(mean)


def _is_instructive(solution: Solution, size: Size) -> bool:
    values = [round(value, 6) for value in solution.returned(())]
    if values.count(round(solution.value(()), 6)) > 1:
        return False  # There is one best move.
    exercise, tree = solution.exercise, solution.exercise.tree
    if exercise.kind is Kind.EXPECTIMINIMAX:  # Somewhere the plain mean is wrong.
        return any(len({c.probability for c in node.children}) > 1 for _, node in tree.walk())
    if not exercise.prunes:
        return True
    cutoffs = {path[:-1] for path in solution.cuts}
    if exercise.kind is Kind.STAR1:
        return len(cutoffs) >= _LEVEL[size] and any(tree.at(path).is_chance for path in cutoffs)
    if exercise.kind is Kind.GHOSTS:  # One opponent cuts on a bound that passed through another.
        return len(cutoffs) > _LEVEL[size] and any(len(path) == 2 for path in cutoffs)
    if exercise.kind is Kind.ORDER:
        is_changed = solution.cuts != Solution.of(replace(exercise, order=None)).cuts
        return is_changed and (exercise.order == "worst" or len(solution.cuts) >= 2)
    if size is Size.SMALL:
        return len(solution.cuts) >= 2
    return (
        len(cutoffs) >= (3 if size is Size.MEDIUM else 4)
        and {tree.player(path) for path in cutoffs} == {Player.MAX, Player.MIN}
        and any(tree.at(path).children for path in solution.cuts)
        and (max(map(len, solution.visited)) < 4 or any(map(solution.is_deep, cutoffs)))
    )

"""Setting exercises from a seed: random trees are drawn until one has something to teach."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random

from engine.rules.tree_text import TreeNode
from engine.trace.snapshot import Player
from games.lab.practice.exercise import Convention, Exercise, Kind, Size
from games.lab.practice.solution import Solution
from games.lab.trees.generators import lettered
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
}
_ODDS: dict[int, list[tuple[int, ...]]] = {
    2: [(1, 1), (1, 3), (1, 2), (1, 4), (2, 3), (1, 9)],
    3: [(2, 1, 1), (1, 1, 1), (1, 2, 2), (1, 2, 3)],
}
_LEAVES = range(-5, 16)


@lru_cache(maxsize=512)
def seeded(kind: Kind, size: Size, seed: int, convention: Convention) -> Exercise:
    random = Random(f"{kind.value} {size.value} {seed}")
    shape = random.choice(_SHAPES[kind][size])
    min_first = size is not Size.SMALL and random.random() < 0.25
    while True:
        tree = lettered(TypedTree(_grow(shape, min_first, random)[0], min_first))
        # Judged under both rules for a tie, so that a number means one tree under all conventions.
        rules = (False, True) if kind is Kind.ALPHABETA else (False,)
        solutions = (Solution.of(Exercise(tree, kind, Convention(strict))) for strict in rules)
        if all(_is_instructive(solution, size) for solution in solutions):
            return Exercise(tree, kind, convention)


def _grow(shape: Sequence[int], is_min: bool, random: Random) -> tuple[TreeNode, int]:
    """A subtree and its value, which is a whole number at chance nodes too."""
    if not shape:
        value = random.choice(_LEAVES)
        return TreeNode(value=value), value
    width, is_chance = abs(shape[0]), shape[0] < 0
    odds = random.sample(random.choice(_ODDS[width]), width) if is_chance else []
    while True:
        below = [_grow(shape[1:], is_min == is_chance, random) for _ in range(width)]
        values = [value for _, value in below]
        node = TreeNode(is_chance=is_chance, children=[child for child, _ in below])
        if len(set(values)) < width and (is_chance or len(shape) == 1):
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
    tree = solution.exercise.tree
    if tree.has_chance:  # Somewhere the plain mean is wrong.
        return any(len({c.probability for c in node.children}) > 1 for _, node in tree.walk())
    if not solution.exercise.prunes:
        return True
    cutoffs = {path[:-1] for path in solution.cuts}
    if size is Size.SMALL:
        return len(solution.cuts) >= 2
    return (
        len(cutoffs) >= (3 if size is Size.MEDIUM else 4)
        and {tree.player(path) for path in cutoffs} == {Player.MAX, Player.MIN}
        and any(tree.at(path).children for path in solution.cuts)
        and (max(map(len, solution.visited)) < 4 or any(map(solution.is_deep, cutoffs)))
    )

"""What an exercise is: a tree, an algorithm, and the conventions to follow."""

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple, Self

from engine import Settings
from engine.rules.tree_names import ROOT
from games.lab.trees.typed_tree import Path, TypedTree, path_text

PLAYOUT_NODES = 10_000  # Enough for the explorer to reach any iteration that is set.


class Kind(Enum):
    """The values are stored with attempts, and seed the numbered exercises."""

    MINIMAX = "minimax"
    CUTS = "cuts"
    ALPHABETA = "alphabeta"
    ORDER = "order"
    GHOSTS = "ghosts"
    UNKNOWN = "unknown"
    UNIFORM = "uniform"
    EXPECTIMINIMAX = "expectiminimax"
    STAR1 = "star1"
    MAXN = "maxn"
    MCTS = "mcts"

    @property
    def title(self) -> str:
        return _DESCRIPTIONS[self][0]

    @property
    def task(self) -> str:
        return _DESCRIPTIONS[self][1]

    @property
    def algorithm(self) -> str:
        return _DESCRIPTIONS[self][2]


_DESCRIPTIONS = {
    Kind.MINIMAX: ("Minimax", "Back the leaves’ values up to the root.", "minimax"),
    Kind.CUTS: ("Values and cuts", "Do alpha-beta without writing α and β down.", "alphabeta"),
    Kind.ALPHABETA: (
        "Alpha-beta",
        "Carry α and β down, and find the branches that are cut.",
        "alphabeta",
    ),
    Kind.ORDER: ("Move ordering", "Search right to left, best first or worst first.", "alphabeta"),
    Kind.GHOSTS: ("Several opponents", "Prune where MIN moves more than once.", "alphabeta"),
    Kind.UNKNOWN: (
        "An unknown leaf",
        "Find the x for which a branch is pruned, or a move chosen.",
        "alphabeta",
    ),
    Kind.UNIFORM: (
        "Equally likely outcomes",
        "Take the plain mean at each chance node.",
        "expectiminimax",
    ),
    Kind.EXPECTIMINIMAX: (
        "Expectiminimax",
        "Average at chance nodes, and choose at the players’.",
        "expectiminimax",
    ),
    Kind.STAR1: ("Star1", "Cut at chance nodes, given the leaves’ range.", "expectiminimax"),
    Kind.MAXN: ("Maxⁿ", "Back up a utility for each player.", "maxn"),
    Kind.MCTS: ("Monte Carlo", "Select by UCB, and back a playout’s result up.", "mcts"),
}


class Size(Enum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


class Window(Enum):
    """The moment at which a node's α and β are written down."""

    ENTERING = "α and β as each node is entered"
    LEAVING = "α and β as each node is left"
    BEFORE_CUT = "α and β as each node is left, not updated by the value that cuts"


@dataclass(frozen=True, slots=True)
class Convention:
    strict: bool = False
    fail_hard: bool = False
    window: Window = Window.ENTERING
    negamax: bool = False

    @property
    def phrases(self) -> tuple[str, ...]:
        return (
            "cutting only on >, not on a tie" if self.strict else "cutting on ≥, so on a tie too",
            "fail-hard values" if self.fail_hard else "fail-soft values",
            self.window.value,
            "negamax signs" if self.negamax else "every number from MAX’s side",
        )

    def apart_from(self, other: "Convention") -> list[str]:
        return [phrase for phrase in self.phrases if phrase not in other.phrases]


class Part(Enum):
    CUT = "cut"  # Of the branch that leads to the node.
    ALPHA = "alpha"
    BETA = "beta"
    VALUE = "value"
    PRUNED = "pruned"  # The x for which the search never enters the node.
    CHOSEN = "chosen"  # The x for which the root's move leads to it.
    UCB = "ucb"
    SELECTED = "selected"
    COUNTS = "counts"  # Its total and visits, after the backup.

    @property
    def is_tick(self) -> bool:
        return self in (Part.CUT, Part.SELECTED)


_QUESTIONS = {
    Part.CUT: "the branch from {parent} to {name}",
    Part.ALPHA: "α on entering {name}",
    Part.BETA: "β on entering {name}",
    Part.VALUE: "the value of {name}",
    Part.PRUNED: "the x for which {name} is pruned",
    Part.CHOSEN: "the x for which the move to {name} is chosen",
    Part.UCB: "the UCB of {name}",
    Part.SELECTED: "the selection of {name}",
    Part.COUNTS: "the new total and visits of {name}",
}


class Slot(NamedTuple):
    """One thing to fill in."""

    path: Path
    part: Part

    @property
    def field(self) -> str:
        return f"{self.part.value}-{path_text(self.path)}"


@dataclass(frozen=True)
class Exercise:
    """Every inner node of the tree has a name, except perhaps the root."""

    tree: TypedTree
    kind: Kind
    convention: Convention = field(default_factory=Convention)
    order: str | None = None  # As in `Settings`.
    value_range: tuple[float, float] | None = None  # With one, Star1 cuts at chance nodes.
    iteration: int = 0  # The one of a Monte Carlo search that is to be worked.

    @property
    def algorithm(self) -> str:
        algorithm = self.kind.algorithm
        return "expectiminimax" if algorithm == "alphabeta" and self.tree.has_chance else algorithm

    @property
    def prunes(self) -> bool:
        return self.algorithm == "alphabeta" or self.value_range is not None

    @property
    def asks_windows(self) -> bool:
        return self.kind is Kind.ALPHABETA

    @property
    def settings(self) -> Settings:
        if self.kind is Kind.MCTS:
            return Settings("mcts", nodes=PLAYOUT_NODES, seed=1)
        return Settings(
            self.algorithm,
            strict=self.convention.strict,
            fail_hard=self.convention.fail_hard,
            order=self.order,
            value_range=self.value_range,
            star1=self.value_range is not None,
        )

    def under(self, convention: Convention, order: str) -> Self:
        """Only alpha-beta has conventions and an order. An exercise may have its own order."""
        if self.algorithm != "alphabeta":
            return self
        return replace(self, convention=convention, order=self.order or order or None)

    def called(self, path: Path) -> str:
        """How a sentence refers to a node: `B`, `the leaf 4`, or `Nf3 (after e4 e5)`."""
        node = self.tree.at(path)
        if not node.name:
            return f"the leaf {node.value_text()}" if path else ROOT
        if len(path) < 2 or sum(other.name == node.name for _, other in self.tree.walk()) == 1:
            return node.name
        line = " ".join(self.tree.at(path[:level]).name for level in range(1, len(path)))
        return f"{node.name} (after {line})"

    def asks(self, slot: Slot) -> str:
        name, parent = self.called(slot.path), self.called(slot.path[:-1])
        return _QUESTIONS[slot.part].format(name=name, parent=parent)

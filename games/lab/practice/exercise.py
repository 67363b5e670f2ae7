"""What an exercise is: a tree, an algorithm, and the conventions to follow."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from engine import Settings
from engine.rules.tree_names import ROOT
from engine.rules.typed import exact_text
from games.lab.trees.typed_tree import Path, TypedTree, path_text


class Kind(Enum):
    MINIMAX = "minimax"
    ALPHABETA = "alphabeta"
    EXPECTIMINIMAX = "expectiminimax"

    @property
    def title(self) -> str:
        return "Alpha-beta" if self is Kind.ALPHABETA else self.value.capitalize()

    @property
    def task(self) -> str:
        return {
            Kind.MINIMAX: "Back the leaves’ values up to the root.",
            Kind.ALPHABETA: "Carry α and β down, and find the branches that are cut.",
            Kind.EXPECTIMINIMAX: "Average at chance nodes, and choose at the players’.",
        }[self]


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

    @property
    def prunes(self) -> bool:
        return self.kind is Kind.ALPHABETA

    @property
    def settings(self) -> Settings:
        convention = self.convention
        return Settings(self.kind.value, strict=convention.strict, fail_hard=convention.fail_hard)

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        """In the order in which a search that cut nothing would come to them."""
        return tuple(self._slots(()))

    def _slots(self, path: Path) -> Iterator[Slot]:
        if self.prunes and path:
            yield Slot(path, Part.CUT)
        if children := self.tree.at(path).children:
            if self.prunes:
                yield from (Slot(path, Part.ALPHA), Slot(path, Part.BETA))
            for index in range(len(children)):
                yield from self._slots((*path, index))
            yield Slot(path, Part.VALUE)

    def called(self, path: Path) -> str:
        """How a sentence refers to a node: `B`, `the leaf 4`, or `Nf3 (after e4 e5)`."""
        node = self.tree.at(path)
        if not node.name:
            return f"the leaf {exact_text(node.value or 0)}" if path else ROOT
        if len(path) < 2 or sum(other.name == node.name for _, other in self.tree.walk()) == 1:
            return node.name
        line = " ".join(self.tree.at(path[:level]).name for level in range(1, len(path)))
        return f"{node.name} (after {line})"

    def asks(self, slot: Slot) -> str:
        name = self.called(slot.path)
        if slot.part is Part.CUT:
            return f"the branch from {self.called(slot.path[:-1])} to {name}"
        asked = {Part.ALPHA: "α on entering", Part.BETA: "β on entering"}
        return f"{asked.get(slot.part, 'the value of')} {name}"

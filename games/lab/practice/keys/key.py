"""All that the marker, the worksheet and the printed sheet know of a kind of exercise."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator

from engine.drawing.trees.layout import Figure
from games.lab.practice.answers import Answers
from games.lab.practice.exercise import Exercise, Part, Slot
from games.lab.trees.figures import label_of, seat_of
from games.lab.trees.typed_tree import Path, path_text

TICK = "on"


class Key(ABC):
    is_on_tree = True  # Whether the boxes stand on the drawing, or below it.
    slots: tuple[Slot, ...]  # As the student is shown them, in an order that gives nothing away.
    steps: tuple[Slot, ...]  # The same, in the order of the search.

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    @abstractmethod
    def answer(self, slot: Slot) -> str:
        """As a student would write it: "" where nothing belongs."""

    @abstractmethod
    def accepts(self, slot: Slot, answers: Answers) -> bool:
        """Raises InvalidInput if what is written there cannot be read."""

    @abstractmethod
    def explain(self, slot: Slot, text: str) -> str:
        """Why this text, which can be read, is not accepted."""

    @abstractmethod
    def slips(self, answers: Answers) -> list[Slot]:
        """The wrong steps that do not follow from an earlier slip. All must be readable."""

    @property
    def points(self) -> list[Slot]:
        """The steps that earn a mark: each thing to write or tick, and one for each cutoff."""
        found: dict[object, Slot] = {}
        for slot in filter(self.answer, self.steps):
            found.setdefault(slot.path[:-1] if slot.part is Part.CUT else (slot,), slot)
        return list(found.values())

    @property
    @abstractmethod
    def summary(self) -> str:
        """The result, in a sentence."""

    @property
    def given(self) -> str:
        """What the student must be told, beyond the tree and the kind's instructions."""
        return ""

    @property
    def questions(self) -> list[tuple[str, str]]:
        """Those that are put in words, each with its answer: one for each slot, or none."""
        return []

    @property
    def explorer_view(self) -> dict[str, str]:
        return {}

    def explorer_view_of(self, slot: Slot) -> dict[str, str]:
        """Where the search takes that step."""
        return self.explorer_view

    def under_other_conventions(self) -> Iterator["Key"]:
        """Keys with the same slots, the most similar first."""
        return iter(())

    def drawn_children(self, path: Path) -> list[Path]:
        return [(*path, index) for index in range(len(self.exercise.tree.at(path).children))]

    def figure(self, path: Path, solved: bool) -> Figure:
        """One node, without its children."""
        tree, node = self.exercise.tree, self.exercise.tree.at(path)
        return Figure(
            tree.player(path),
            label_of(tree, path),
            value="" if node.children else node.value_text(),
            classes=f"at-{path_text(path)}" + " unknown" * node.is_unknown,
            seat=seat_of(tree, path),
            label_room=math.inf,  # Paper has no tooltip to give the rest of a name.
        )

"""Each node's utilities, one for each player."""

from collections.abc import Iterator
from dataclasses import replace

from engine.drawing.trees.labels import opening
from engine.drawing.trees.layout import Figure
from engine.drawing.trees.worked_tree import RULED
from engine.rules.typed import exact_text, vector_text
from games.lab.practice.answers import Answers, is_close, read_utilities
from games.lab.practice.exercise import Slot
from games.lab.practice.explanations import weighted_sum
from games.lab.practice.keys.key import Key
from games.lab.practice.keys.search import SearchKey
from games.lab.trees.typed_tree import Path


class MaxnKey(SearchKey):
    def accepts(self, slot: Slot, answers: Answers) -> bool:
        return slot in answers.written and self._first_wrong(slot, answers.written[slot]) is None

    def _first_wrong(self, slot: Slot, text: str) -> int | None:
        """The first player whose utility is not the search's."""
        tree = self.exercise.tree
        pairs = zip(read_utilities(text, tree.players), self._at(slot.path), strict=True)
        return next(
            (n for n, pair in enumerate(pairs) if not is_close(*pair, tree.has_chance)), None
        )

    def slips(self, answers: Answers) -> list[Slot]:
        tree, found = self.exercise.tree, []
        theirs: dict[Path, tuple[float, ...]] = {}
        for slot in self.steps:  # Each comes after its children's.
            below = [theirs.get(one) or self._at(one) for one in self.drawn_children(slot.path)]
            own = [utilities[tree.turn(slot.path)] for utilities in below]
            following, text = below[own.index(max(own))], answers.written.get(slot)
            theirs[slot.path] = read_utilities(text, tree.players) if text else following
            if not (self.accepts(slot, answers) or (text and theirs[slot.path] == following)):
                found.append(slot)
        return found

    def _at(self, path: Path) -> tuple[float, ...]:
        return self.solution.score(path).values

    def explain(self, slot: Slot, text: str) -> str:
        tree, path = self.exercise.tree, slot.path
        given, children = read_utilities(text, tree.players), self.solution.entered(path)
        said = f"{opening(self.exercise.called(path))} returns {self.answer(slot)}, "
        said += f"not {vector_text(given)}. "
        if tree.at(path).is_chance:
            player = self._first_wrong(slot, text) or 0
            terms = [(tree.at(child).probability, self._at(child)[player]) for child in children]
            return said + (
                "A chance node averages each player’s utility on its own. "
                f"That of P{player + 1} is {weighted_sum(terms)}."
            )
        player = tree.turn(path)
        own = [self._at(child)[player] for child in children]
        said += (
            f"P{player + 1} moves here, and compares only its own utilities: "
            f"{', '.join(map(exact_text, own))}. It takes the "
            f"{'first of the ' if own.count(max(own)) > 1 else ''}largest"
        )
        is_a_childs = given in map(self._at, children)
        return said + ("." if is_a_childs else ", and passes up all of that child’s utilities.")

    def under_other_conventions(self) -> Iterator[Key]:
        return iter(())

    def figure(self, path: Path, solved: bool) -> Figure:
        figure, gaps = super().figure(path, solved), ", ".join([RULED] * self.exercise.tree.players)
        return replace(figure, value=f"({gaps})", blank=False) if figure.blank else figure

"""Each node's value, with the cuts and perhaps α and β: minimax, alpha-beta, chance and Star1."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

from engine.algorithms.orders import ORDERS
from engine.drawing.trees.layout import Figure
from engine.drawing.trees.worked_tree import RULED
from engine.rules.typed import exact_text
from engine.trace.score import Bound, Score
from games.lab.practice.answers import Answers, is_close, read_answer
from games.lab.practice.exercise import Convention, Exercise, Part, Slot, Window
from games.lab.practice.explanations import explain
from games.lab.practice.follow_through import FollowThrough
from games.lab.practice.keys.key import TICK, Key
from games.lab.practice.solution import Solution
from games.lab.trees.typed_tree import Path


def search_given(exercise: Exercise) -> str:
    if exercise.value_range:
        lowest, highest = map(exact_text, exercise.value_range)
        return f"Every leaf is known to lie between {lowest} and {highest}."
    if exercise.order in (None, "reversed"):
        direction = "right to left" if exercise.order else "left to right"
        return f"Search from {direction}." if exercise.prunes else ""
    return (
        f"Search {ORDERS[exercise.order].lower()}: by true value for the player who moves, "
        "and equals from the left."
    )


class SearchKey(Key):
    def __init__(self, exercise: Exercise) -> None:
        super().__init__(exercise)
        self.solution = Solution.of(exercise)
        self.slots = tuple(self._slots((), self._as_shown))
        self.steps = tuple(self._slots((), self._as_searched))

    def _as_shown(self, path: Path) -> list[Path]:
        return self.drawn_children(path)[:: -1 if self.exercise.order == "reversed" else 1]

    def _as_searched(self, path: Path) -> list[Path]:
        return list(dict.fromkeys([*self.solution.entered(path), *self._as_shown(path)]))

    def _slots(self, path: Path, children_of: Callable[[Path], list[Path]]) -> Iterator[Slot]:
        if path and self.exercise.prunes:
            yield Slot(path, Part.CUT)
        if children := children_of(path):
            if self.exercise.asks_windows:
                yield from (Slot(path, Part.ALPHA), Slot(path, Part.BETA))
            for child in children:
                yield from self._slots(child, children_of)
            yield Slot(path, Part.VALUE)

    def answer(self, slot: Slot) -> str:
        if slot.part is Part.CUT:
            return TICK if self.solution.is_cut(slot.path) else ""
        score = self.solution.number(slot)
        return str(score or "").removeprefix(f"{Bound.NONE.value} ")

    def accepts(self, slot: Slot, answers: Answers) -> bool:
        """The bare number will do for a bound, since that is what the node returns."""
        if slot.part is Part.CUT:
            if slot.path[:-1] not in self.solution.visited:
                return True  # Inside a branch that is cut, a further mark says nothing new.
            return answers.cuts(self.exercise, slot.path) == self.solution.is_cut(slot.path)
        expected, text = self.solution.number(slot), answers.written.get(slot)
        given = read_answer(text) if text else None
        if expected is None or given is None:
            return expected is given
        may_round = self.exercise.algorithm == "expectiminimax"
        return given.bound in (Bound.EXACT, expected.bound) and is_close(
            given.value, expected.value, may_round
        )

    def explain(self, slot: Slot, text: str) -> str:
        return explain(self.solution, slot, None if slot.part is Part.CUT else read_answer(text))

    def slips(self, answers: Answers) -> list[Slot]:
        return FollowThrough(self, self.solution, answers).slips

    def explorer_view_of(self, slot: Slot) -> dict[str, str]:
        path = slot.path
        while path not in self.solution.visited:
            path = path[:-1]
        visit = self.solution.visited[path].visit
        is_entering = path == slot.path and slot.part is not Part.VALUE
        return {"step": str(visit) if is_entering else f"{visit}-leave"}

    @property
    def summary(self) -> str:
        exercise, solution = self.exercise, self.solution
        root = solution.score(())
        text = f"The root is worth {Score(root.value, values=root.values)}"
        if not exercise.tree.root.is_chance:
            text += f", through {exercise.called(solution.choice(()))}"
        if exercise.prunes:
            seen = sum(not node.children for node in solution.visited.values())
            text += f", and the search looked at {seen} of the {exercise.tree.leaves} leaves"
        return text + "."

    @property
    def given(self) -> str:
        return search_given(self.exercise)

    def under_other_conventions(self) -> Iterator[Key]:
        exercise, both = self.exercise, (False, True)
        conventions = [Convention(negamax=True)]
        if exercise.algorithm == "alphabeta":
            windows = list(Window) if exercise.asks_windows else [Window.ENTERING]
            conventions = [Convention(*choice) for choice in product(both, both, windows, both)]
        conventions.sort(key=lambda convention: len(convention.apart_from(exercise.convention)))
        return (SearchKey(replace(exercise, convention=one)) for one in conventions)

    def figure(self, path: Path, solved: bool) -> Figure:
        figure = replace(super().figure(path, solved), cut=solved and self.solution.is_cut(path))
        if not self.exercise.tree.at(path).children:
            return figure
        value, alpha, beta = "", RULED, RULED
        if solved:
            value = str(self.solution.number(Slot(path, Part.VALUE)) or "")
            if self.exercise.asks_windows:
                alpha, beta = (self.answer(Slot(path, part)) for part in (Part.ALPHA, Part.BETA))
        figure = replace(figure, value=value, blank=not solved)
        return replace(figure, alpha=alpha, beta=beta) if self.exercise.asks_windows else figure

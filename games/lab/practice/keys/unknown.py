"""For which x a branch is pruned, or a move chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise

from engine import Settings, new_game
from engine.evaluation.averages import Exact, as_exact
from engine.rules.typed import exact_text
from engine.unknown import Interval, Range, ranges, where
from games.lab.practice.answers import Answers, is_close
from games.lab.practice.exercise import Exercise, Part, Slot
from games.lab.practice.explanations import cut_or_not
from games.lab.practice.intervals import read_intervals
from games.lab.practice.keys.key import Key
from games.lab.practice.keys.search import search_given
from games.lab.practice.solution import Solution
from games.lab.trees.typed_tree import Path, TypedTree


class UnknownKey(Key):
    is_on_tree = False

    def __init__(self, exercise: Exercise) -> None:
        """It asks about each branch that is cut for some x and entered for another."""
        super().__init__(exercise)
        self.ranges = _ranges(exercise.tree.text(), exercise.settings)
        cuts = sorted({tuple(map(int, cut)) for one in self.ranges for cut in one.cuts})
        asked = [path for path in cuts if not all(one.prunes(path) for one in self.ranges)]
        moves = [] if exercise.tree.root.is_chance else self.drawn_children(())
        self.slots = self.steps = (
            *(Slot(path, Part.PRUNED) for path in asked),
            *(Slot(path, Part.CHOSEN) for path in moves),
        )

    def _holds(self, slot: Slot, one: Range) -> bool:
        return one.prunes(slot.path) if slot.part is Part.PRUNED else one.move == str(slot.path[0])

    def _intervals(self, slot: Slot) -> list[Interval]:
        return where(self.ranges, lambda one: self._holds(slot, one))

    def answer(self, slot: Slot) -> str:
        if all(self._holds(slot, one) for one in self.ranges):
            return "always"
        return " or ".join(map(str, self._intervals(slot))) or "never"

    def accepts(self, slot: Slot, answers: Answers) -> bool:
        text = answers.written.get(slot)
        return text is not None and next(self._counterexamples(slot, text), None) is None

    def slips(self, answers: Answers) -> list[Slot]:
        """A misplaced boundary spoils each answer that has it, and at the same x."""
        texts = [answers.written[slot] for slot in self.steps if slot in answers.written]
        found: dict[object, Slot] = {}
        for slot in self.steps:
            text = answers.written.get(slot)
            if wrong_at := tuple(self._counterexamples(slot, text, texts)) if text else slot:
                found.setdefault(wrong_at, slot)
        return list(found.values())

    def _counterexamples(
        self, slot: Slot, text: str, others: Sequence[str] = ()
    ) -> Iterator[Exact]:
        """Between two neighbouring ends nothing changes, so one x there speaks for all.

        With the ends of `others` too, the counterexamples of several answers can be compared.
        """
        right = self._intervals(slot)
        ends = {end for one in self.ranges for end in (one.interval.low, one.interval.high)}

        def meant(end: Exact) -> Exact:
            near = (one for one in sorted(ends) if is_close(float(end), float(one), True))
            return end if end in ends else next(near, end)

        def read(answer: str) -> list[Interval]:
            return [
                replace(it, low=meant(it.low), high=meant(it.high)) for it in read_intervals(answer)
            ]

        given = read(text)
        every = [*given, *(one for other in others for one in read(other))]
        points = sorted(ends | {end for one in every for end in (one.low, one.high)})
        between = [as_exact(Interval(low, high).example()) for low, high in pairwise(points)]
        for x in [*between, *points]:
            is_possible = any(x in one for one in self.ranges)
            if is_possible and any(x in one for one in given) != any(x in one for one in right):
                yield x

    def explain(self, slot: Slot, text: str) -> str:
        x = next(self._counterexamples(slot, text))
        is_missed = any(x in one for one in self._intervals(slot))
        solution = Solution.of(self._with(float(x)))
        reason = (
            self._move(solution) if slot.part is Part.CHOSEN else self._cut(solution, slot.path)
        )
        wrongly = "leaves out" if is_missed else "includes"
        return f"Try x = {exact_text(float(x))}, which your answer {wrongly}. {reason}"

    def _with(self, x: float) -> Exercise:
        tree = TypedTree.read(self.exercise.tree.text())
        leaf = tree.at(tree.unknown or ())
        leaf.value, leaf.is_unknown = x, False
        return replace(self.exercise, tree=tree)

    def _cut(self, solution: Solution, path: Path) -> str:
        lines = (path[:level] for level in range(1, len(path)))
        if above := next(filter(solution.is_cut, lines), None):
            return (
                f"{cut_or_not(solution, above)} {self.exercise.called(path)} lies below that cut."
            )
        return cut_or_not(solution, path)

    def _move(self, solution: Solution) -> str:
        called, chosen = self.exercise.called, solution.choice(())
        returns = ", ".join(
            f"{called(child)} returns {solution.score(child)}" for child in solution.entered(())
        )
        text = f"Then {returns}, so {self.exercise.tree.player(()).name} chooses {called(chosen)}."
        is_tie = solution.returned(()).count(solution.value(())) > 1
        return text + (" Of equals, the first that was searched is kept." if is_tie else "")

    @property
    def summary(self) -> str:
        parts = []
        for value, group in groupby(self.ranges, lambda one: one.value):
            alike = list(group)
            parts.append(f"{value} for {alike[0].interval.through(alike[-1].interval)}")
        return f"The root is worth {'; '.join(parts)}."

    @property
    def given(self) -> str:
        return search_given(self.exercise)

    @property
    def questions(self) -> list[tuple[str, str]]:
        forms = {Part.PRUNED: "is {} pruned", Part.CHOSEN: "is the move to {} chosen"}
        called = self.exercise.called
        return [
            (f"For which x {forms[slot.part].format(called(slot.path))}?", self.answer(slot))
            for slot in self.slots
        ]


@lru_cache(maxsize=128)
def _ranges(tree: str, settings: Settings) -> list[Range]:
    return ranges(new_game("tree", tree), settings)

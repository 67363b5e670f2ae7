"""Marking: following the search step by step until the student's work departs from it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import product, takewhile

from engine import InvalidInput
from engine.rules.typed import number_text
from engine.trace.score import Bound, Score
from games.lab.practice.answers import Answers, read_answer
from games.lab.practice.exercise import Convention, Exercise, Kind, Part, Slot, Window
from games.lab.practice.explanations import explain
from games.lab.practice.solution import Solution

ROUNDING = 0.005 + 1e-9  # An average with more than two decimals may be rounded to two.


class Verdict(Enum):
    RIGHT = "Right"
    OTHER_CONVENTION = "Right, under another convention"
    UNFINISHED = "Not finished"
    UNREADABLE = "One answer cannot be read"
    WRONG = "Not yet"


@dataclass(frozen=True, slots=True)
class Marking:
    verdict: Verdict
    explanation: str
    slot: Slot | None = None  # The first step that differs from the solution.
    convention: str = ""  # A remark, if another convention accounts for that step.

    @property
    def solved(self) -> bool:
        return self.verdict in (Verdict.RIGHT, Verdict.OTHER_CONVENTION)


def mark(exercise: Exercise, answers: Answers) -> Marking:
    def steps_right(solution: Solution) -> int:
        rights = (_is_right(solution, answers, slot) for slot in exercise.slots)
        return sum(takewhile(bool, rights))

    solution = Solution.of(exercise)
    step = steps_right(solution)
    if step == len(exercise.slots):
        return Marking(Verdict.RIGHT, summary(solution))
    slot = exercise.slots[step]
    text = answers.written.get(slot, "")
    try:
        given = read_answer(text) if text and slot.part is not Part.CUT else None
    except InvalidInput as error:
        return Marking(Verdict.UNREADABLE, f"In {exercise.asks(slot)}, {error}", slot)
    if _is_still_to_do(exercise, answers, step):
        so_far = "Right so far. The next step" if step else "The first step"
        return Marking(Verdict.UNFINISHED, f"{so_far} is {exercise.asks(slot)}.", slot)
    explanation = explain(solution, slot, given)
    other = max(_other_solutions(solution), key=steps_right)
    reached = steps_right(other)
    if reached <= step:
        return Marking(Verdict.WRONG, explanation, slot)
    theirs, ours = other.exercise.convention, exercise.convention
    contrast = (
        f"{' and '.join(theirs.apart_from(ours))}. "
        f"This exercise asks for {' and '.join(ours.apart_from(theirs))}."
    )
    if reached == len(exercise.slots):
        remark = f"Every step is right with {contrast}"
        return Marking(Verdict.OTHER_CONVENTION, explanation, slot, remark)
    return Marking(Verdict.WRONG, explanation, slot, f"This step would be right with {contrast}")


def _is_still_to_do(exercise: Exercise, answers: Answers, step: int) -> bool:
    """An empty box is. A missing cut is a mistake once the student has gone past it."""
    slot = exercise.slots[step]
    looked_at = exercise.slots[step:] if slot.part is Part.CUT else [slot]
    return not any(later in answers.written for later in looked_at)


def _is_right(solution: Solution, answers: Answers, slot: Slot) -> bool:
    if slot.part is Part.CUT:
        if slot.path[:-1] not in solution.visited:
            return True  # Inside a branch that is cut, a further mark says nothing new.
        return answers.cuts(solution.exercise, slot.path) == solution.is_cut(slot.path)
    expected, text = solution.number(slot), answers.written.get(slot)
    if expected is None or text is None:
        return expected is None and text is None
    try:
        return _agrees(read_answer(text), expected, solution.exercise)
    except InvalidInput:
        return False


def _agrees(given: Score, expected: Score, exercise: Exercise) -> bool:
    """The bare number will do for a bound, since that is what the node returns."""
    may_round = exercise.kind is Kind.EXPECTIMINIMAX and round(expected.value, 2) != round(
        expected.value, 9
    )
    return given.bound in (Bound.EXACT, expected.bound) and (
        math.isclose(given.value, expected.value, abs_tol=ROUNDING if may_round else 1e-12)
        or number_text(given.value) == number_text(expected.value)
    )


def _other_solutions(solution: Solution) -> Iterator[Solution]:
    """Under each other convention, the most similar first."""
    exercise, both = solution.exercise, (False, True)
    conventions = [Convention(negamax=True)]
    if exercise.prunes:
        conventions = [Convention(*choice) for choice in product(both, both, Window, both)]
    conventions.sort(key=lambda convention: len(convention.apart_from(exercise.convention)))
    searches = {exercise.settings: solution}
    for convention in conventions:
        other = replace(exercise, convention=convention)
        if other.settings not in searches:
            searches[other.settings] = Solution.of(other)
        yield replace(searches[other.settings], exercise=other)


def summary(solution: Solution) -> str:
    exercise, value = solution.exercise, solution.value(())
    text = f"The root is worth {Score(value)}"
    if not exercise.tree.root.is_chance:
        text += f", through {exercise.called((solution.returned(()).index(value),))}"
    if exercise.prunes:
        seen = sum(not node.children for node in solution.visited.values())
        text += f", and the search looked at {seen} of the {exercise.tree.leaves} leaves"
    return text + "."

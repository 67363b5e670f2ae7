"""A partial mark: each slip is charged once, and what follows from it is judged on its own."""

from dataclasses import dataclass

from engine import InvalidInput
from engine.trace.snapshot import Player
from games.lab.practice.answers import Answers
from games.lab.practice.exercise import Part, Slot
from games.lab.practice.keys.key import Key
from games.lab.practice.marker import Marking, Verdict, mark
from games.models.classes import Mistake


@dataclass(frozen=True, slots=True)
class Grade:
    key: Key
    answers: Answers
    first: Marking
    slips: list[Slot]

    @property
    def mark(self) -> float:
        return max(0, 1 - len(self.slips) / max(len(self.key.points), 1))

    @property
    def mistake(self) -> str:
        """The kind of the first, or "" if there is none."""
        slot = self.first.slot
        if slot is None or not self.slips:
            return ""
        if self.first.convention:
            return Mistake.CONVENTION
        if self.first.verdict is Verdict.UNFINISHED:
            return Mistake.OMISSION
        if slot.part is Part.CUT:
            return Mistake.MISSED_CUT if self.key.answer(slot) else Mistake.EARLY_CUT
        if slot.part in (Part.ALPHA, Part.BETA):
            return Mistake.WINDOW
        is_average = self.key.exercise.tree.player(slot.path) is Player.CHANCE
        return Mistake.AVERAGE if slot.part is Part.VALUE and is_average else slot.part.value

    @property
    def explanations(self) -> list[str]:
        """Of each slip, by what the search itself does at that step."""
        return [self.explanation(slot) for slot in self.slips]

    def explanation(self, slot: Slot) -> str:
        if slot not in self.answers.written and not slot.part.is_tick:
            return f"Nothing is written for {self.key.exercise.asks(slot)}."
        if self.key.accepts(slot, self.answers):
            name = self.key.exercise.called(slot.path)
            return f"What is marked at {name} does not follow from the work before it."
        said = self.key.explain(slot, self.answers.written.get(slot, ""))
        return f"{said} {self.first.convention}" if slot == self.first.slot else said


def graded(key: Key, answers: Answers, *, must_read: bool = False) -> Grade:
    """Work that is wholly right under another convention has made one slip: choosing that.

    An answer that cannot be read counts as left out, or with `must_read` raises InvalidInput.
    """
    answers = _readable_part(key, answers, must_read)
    first = mark(key, answers)
    if first.verdict is Verdict.OTHER_CONVENTION and first.slot:
        return Grade(key, answers, first, [first.slot])
    return Grade(key, answers, first, key.slips(answers) if first.slot else [])


def _readable_part(key: Key, answers: Answers, must_read: bool) -> Answers:
    """Whether a text can be read does not depend on the right answer."""
    kept = {}
    for slot, text in answers.written.items():
        try:
            key.accepts(slot, answers)
            kept[slot] = text
        except InvalidInput as error:
            if must_read:
                raise InvalidInput(f"in {key.exercise.asks(slot)}, {error}") from None
    return Answers(kept)

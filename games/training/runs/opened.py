"""One update, laid out so that it can be checked by hand."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine import Position
from engine.evaluation.scale import wins_in
from engine.learning.samuel.learner import updates_in
from engine.learning.samuel.update import SCALE_UNITS, Update
from games.models import TrainingGame
from games.training.chart import Chart, Line
from games.training.runs.forms import spoken


class Row(NamedTuple):
    name: str
    value: float
    before: float
    term: float
    change: float
    after: float
    is_unit: bool


@dataclass(frozen=True)
class Opened:
    game: TrainingGame
    wanted: int | None  # From 1. None for the one that moved the static value most.

    @cached_property
    def updates(self) -> list[tuple[Position, Update]]:
        return list(updates_in(self.game.run.plan, self.game.bout))

    @cached_property
    def number(self) -> int:
        moved = [abs(step.static_after - step.static) for _, step in self.updates]
        return self.wanted or moved.index(max(moved)) + 1

    @property
    def position(self) -> Position:
        return self.updates[self.number - 1][0]

    @property
    def update(self) -> Update:
        return self.updates[self.number - 1][1]

    @property
    def side(self) -> str:
        return self.game.run.rules.sides[self.game.bout.side]

    @property
    def move(self) -> str:
        return self.position.label(self.game.bout.moves[len(self.position.history)])

    @property
    def forced_end(self) -> str:
        """The backed-up value in words, if it is not an estimate."""
        plies = wins_in(self.update.backed_up)
        return f"{'Win' if plies > 0 else 'Loss'} in {abs(plies)}" if plies else ""

    @property
    def scale(self) -> float:
        return SCALE_UNITS * self.game.run.plan.evaluator.unit

    @property
    def rows(self) -> list[Row]:
        plan, step = self.game.run.plan, self.update
        unit = plan.game.unit_feature if step.after.unit_is_fixed else None
        columns = plan.features, step.values, step.before.weights, step.after.weights
        return [
            Row(spoken(name), value, before, value * before, after - before, after, name == unit)
            for name, value, before, after in zip(*columns, strict=True)
        ]

    @property
    def chart(self) -> Chart:
        steps = list(enumerate((step for _, step in self.updates), 1))
        estimates = [(x, step.backed_up) for x, step in steps if wins_in(step.backed_up) is None]
        lines = [Line(estimates, "second"), Line([(x, step.static) for x, step in steps])]
        description = "The static and the backed-up value at each of A’s moves"
        return Chart(description, lines, len(steps), marks=[self.number])

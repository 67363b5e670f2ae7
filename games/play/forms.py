import random
from typing import Any

from django import forms
from django.http import QueryDict

from engine import catalogue
from games.difficulty import Difficulty, DifficultyForm
from games.models import Game
from games.play.seats import Seats, against_engine, seats_of

RANDOM, ENGINES = "random", "engines"
PACES = [(0.0, "Off"), (0.5, "Fast"), (1.0, "Normal"), (3.0, "Slow"), (8.0, "Very slow")]

NO_REVISION = "The request does not say which position it answers. Reload the page."


class RevisionForm(forms.Form):
    revision = forms.IntegerField(
        min_value=0,
        max_value=2**31 - 1,
        error_messages=dict.fromkeys(
            ("required", "invalid", "min_value", "max_value"), NO_REVISION
        ),
    )


class PaceForm(forms.Form):
    pace = forms.TypedChoiceField(
        label="Slow motion",
        choices=PACES,
        coerce=float,
        error_messages={
            "required": "Choose a speed for slow motion.",
            "invalid_choice": "Slow motion has no such speed.",
        },
    )


class NewGameForm(forms.Form):
    """Who plays, with one difficulty for an opponent and one for each of two engines."""

    side = forms.ChoiceField(
        widget=forms.RadioSelect,
        initial="0",
        error_messages={"required": "Choose a side.", "invalid_choice": "There is no such side."},
    )

    def __init__(self, rules: catalogue.Game, data: QueryDict | None, saved: Difficulty) -> None:
        super().__init__(data)
        self.rules = rules
        first, second = rules.sides
        self.summaries = {
            "0": (f"Play {first}", "You move first."),
            "1": (f"Play {second}", "The engine moves first."),
            RANDOM: ("Either side", "Chosen at random."),
            ENGINES: ("Engine against engine", "Watch, pause and step."),
        }
        field: Any = self.fields["side"]
        field.choices = [(value, label) for value, (label, _) in self.summaries.items()]
        # Only the difficulties that the chosen side needs are bound, and so checked.
        engines = data is not None and data.get("side") == ENGINES
        self.opponent = DifficultyForm(rules, None if engines else data, initial_difficulty=saved)
        self.engines = [
            _seat_form(rules, side, data if engines else None, saved) for side in (0, 1)
        ]

    def side_options(self) -> list[tuple[Any, str]]:
        return [(radio, self.summaries[radio.data["value"]][1]) for radio in self["side"]]

    def engine_forms(self) -> list[tuple[str, DifficultyForm]]:
        return list(zip(self.rules.sides, self.engines, strict=True))

    def is_valid(self) -> bool:
        bound = [form for form in (self.opponent, *self.engines) if form.is_bound]
        return super().is_valid() and all(form.is_valid() for form in bound)

    def seats(self) -> Seats:
        side = self.cleaned_data["side"]
        if side == ENGINES:
            return tuple(form.difficulty() for form in self.engines)
        human_side = random.randrange(2) if side == RANDOM else int(side)
        return against_engine(human_side, self.opponent.difficulty())


class SeatForms:
    """A difficulty form for each side of a game that the engine plays."""

    def __init__(self, game: Game, data: QueryDict | None = None) -> None:
        self.sides = game.rules.sides
        self.forms = {
            side: _seat_form(game.rules, side, data, seat)
            for side, seat in enumerate(seats_of(game))
            if seat
        }

    def named(self) -> list[tuple[str, DifficultyForm]]:
        return [(self.sides[side], form) for side, form in self.forms.items()]

    @property
    def has_errors(self) -> bool:
        return any(form.errors for form in self.forms.values())

    def difficulties(self) -> dict[int, Difficulty]:
        return {side: form.difficulty() for side, form in self.forms.items()}


def _seat_form(
    rules: catalogue.Game, side: int, data: QueryDict | None, initial: Difficulty
) -> DifficultyForm:
    return DifficultyForm(rules, data, prefix=f"side{side}", initial_difficulty=initial)

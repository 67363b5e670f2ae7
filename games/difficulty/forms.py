from collections.abc import Iterator, Mapping
from typing import Any, cast

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.boundfield import BoundField, BoundWidget

from engine import InvalidInput, Settings, new_game, resolve
from engine.algorithms.settings import MAX_DEPTH
from engine.algorithms.switches import ALGORITHMS
from engine.game import Game
from games.difficulty.choice import Difficulty

CUSTOM = "custom"
CUSTOM_SUMMARY = "Choose the algorithm, its depth and its time."
MIN_SECONDS, MAX_SECONDS = 0.01, 60
DEFAULT_DEPTH, DEFAULT_SECONDS = 6, 2

DEPTH_RANGE = f"Depth must be a whole number from 1 to {MAX_DEPTH}."
SECONDS_RANGE = f"Time must be a number of seconds from {MIN_SECONDS} to {MAX_SECONDS}."


def _within(low: float, high: float, message: str) -> dict[str, Any]:
    """A number field's arguments, such that every refusal states the range.

    The browser is not told the range: it would silently block the form over a field that is
    hidden while a level is chosen.
    """
    return {
        "required": False,
        "widget": forms.NumberInput({"step": "any"}),
        "validators": [MinValueValidator(low, message), MaxValueValidator(high, message)],
        "error_messages": {"invalid": message},
    }


class DifficultyForm(forms.Form):
    """A level, or custom settings: each field but `level` is named after one of `Settings`."""

    level = forms.ChoiceField(
        widget=forms.RadioSelect,
        error_messages={
            "required": "Choose a level, or Custom.",
            "invalid_choice": "There is no level %(value)s.",
        },
    )
    algorithm = forms.ChoiceField(
        required=False,
        error_messages={"invalid_choice": "This game has no algorithm called %(value)s."},
    )
    depth = forms.IntegerField(
        help_text=f"Plies to look ahead, 1 to {MAX_DEPTH}. Empty: as deep as time allows.",
        **_within(1, MAX_DEPTH, DEPTH_RANGE),
    )
    seconds = forms.FloatField(
        label="Time limit",
        help_text=f"Seconds a move, up to {MAX_SECONDS}. It ends a depth that cannot finish.",
        **_within(MIN_SECONDS, MAX_SECONDS, SECONDS_RANGE),
    )

    def __init__(
        self,
        game: Game,
        data: Mapping[str, Any] | None = None,
        *,
        prefix: str | None = None,
        initial_difficulty: Difficulty | None = None,
    ) -> None:
        self.game = game
        initial = self._initial_values(initial_difficulty or Difficulty.default(game))
        super().__init__(data, prefix=prefix, initial=initial)
        levels = [(str(level.number), level.name) for level in game.levels]
        algorithms = [(name, ALGORITHMS[name].title) for name in game.algorithms]
        cast(forms.ChoiceField, self.fields["level"]).choices = [*levels, (CUSTOM, "Custom")]
        cast(forms.ChoiceField, self.fields["algorithm"]).choices = algorithms

    def _initial_values(self, difficulty: Difficulty) -> dict[str, Any]:
        if difficulty.level is None:
            settings = difficulty.settings
        else:
            algorithm = self.game.algorithms[0]
            settings = Settings(algorithm=algorithm, depth=DEFAULT_DEPTH, seconds=DEFAULT_SECONDS)
        custom = {name: getattr(settings, name) for name in self._custom_names()}
        return {"level": str(difficulty.level or CUSTOM), **custom}

    def _custom_names(self) -> list[str]:
        return [name for name in self.base_fields if name != "level"]

    def custom_fields(self) -> list[BoundField]:
        return [self[name] for name in self._custom_names()]

    def level_options(self) -> Iterator[tuple[BoundWidget, str]]:
        """Each radio button, with the sentence that describes it."""
        summaries = [*(level.summary for level in self.game.levels), CUSTOM_SUMMARY]
        return zip(self["level"], summaries, strict=True)

    def clean(self) -> None:
        if self.cleaned_data.get("level") == CUSTOM:
            self._check_custom_settings()
        else:
            for name in self._custom_names():
                self.errors.pop(name, None)

    def _check_custom_settings(self) -> None:
        for name, message in (("algorithm", "Choose an algorithm."), ("seconds", SECONDS_RANGE)):
            if not self.has_error(name) and not self.cleaned_data[name]:
                self.add_error(name, message)
        if not self.errors:
            try:
                resolve(new_game(self.game.name), self.difficulty().settings)
            except InvalidInput as error:
                self.add_error(None, str(error))

    def difficulty(self) -> Difficulty:
        level = self.cleaned_data["level"]
        if level != CUSTOM:
            return Difficulty.of_level(self.game, int(level))
        custom = {name: self.cleaned_data[name] for name in self._custom_names()}
        return Difficulty.custom(Settings(**custom))

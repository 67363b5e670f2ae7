from collections.abc import Iterator, Mapping
from typing import Any, cast

from django import forms
from django.forms.boundfield import BoundWidget

from engine.game import Game
from games.difficulty.choice import CUSTOM, Difficulty, presets
from games.difficulty.settings_form import SettingsForm

CUSTOM_SUMMARY = "Choose the algorithm, its limits and its techniques."


class DifficultyForm(SettingsForm):
    """A level, a style, or custom settings."""

    level = forms.ChoiceField(
        widget=forms.RadioSelect,
        error_messages={
            "required": "Choose a level, or Custom.",
            "invalid_choice": "There is no level %(value)s.",
        },
    )

    def __init__(
        self,
        game: Game,
        data: Mapping[str, Any] | None = None,
        *,
        prefix: str | None = None,
        initial_difficulty: Difficulty | None = None,
    ) -> None:
        initial = initial_difficulty or Difficulty.default(game)
        custom = initial.settings if initial.key == CUSTOM else None
        super().__init__(game, data, prefix=prefix, initial_settings=custom)
        self.initial["level"] = initial.key
        self.presets = presets(game)
        named = [(key, preset.difficulty.name) for key, preset in self.presets.items()]
        cast(forms.ChoiceField, self.fields["level"]).choices = [*named, (CUSTOM, "Custom")]

    def level_options(self) -> Iterator[tuple[BoundWidget, str]]:
        """Each radio button, with the sentence that describes it."""
        summaries = [*(preset.summary for preset in self.presets.values()), CUSTOM_SUMMARY]
        return zip(self["level"], summaries, strict=True)

    def clean(self) -> None:
        if self.cleaned_data.get("level") == CUSTOM:
            super().clean()
        else:
            for name in SettingsForm.base_fields:
                self.errors.pop(name, None)

    def difficulty(self) -> Difficulty:
        key = self.cleaned_data["level"]
        return Difficulty.custom(self.settings()) if key == CUSTOM else self.presets[key].difficulty

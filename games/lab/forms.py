"""The lab's settings. These forms are sent by GET, so what they send is the link."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from engine import InvalidInput, Position, Settings, resolve
from engine.algorithms.settings import MAX_DEPTH
from engine.algorithms.switches import ALGORITHMS, TECHNIQUES
from engine.catalogue import game_of
from engine.resolving import why_not
from games.lab.links import NODES_FOR_A_CLOCK
from games.lab.searches import MOST_NODES


def cleaned(form: forms.Form) -> dict[str, Any]:
    """Raises InvalidInput, naming the first field that is wrong."""
    for name, errors in form.errors.items():
        raise InvalidInput(f"{name}: {errors[0]}")
    return form.cleaned_data


class SettingsForm(forms.Form):
    algorithm = forms.ChoiceField(
        choices=[(name, algorithm.title) for name, algorithm in ALGORITHMS.items()], required=False
    )
    depth = forms.IntegerField(min_value=1, max_value=MAX_DEPTH, required=False)
    nodes = forms.IntegerField(
        label="Node limit", min_value=1, max_value=MOST_NODES, required=False
    )
    techniques = forms.MultipleChoiceField(
        choices=[(name, name) for name in TECHNIQUES], required=False
    )
    strict = forms.BooleanField(label="Cut on >, not on ≥", required=False)
    fail_hard = forms.BooleanField(label="Fail-hard", required=False)
    opponent_error = forms.FloatField(label="Opponent’s error, 0 to 1", required=False)
    beam_width = forms.IntegerField(required=False)
    seed = forms.IntegerField(required=False)
    noise = forms.FloatField(required=False)
    evaluation = forms.CharField(required=False, widget=forms.HiddenInput)
    weights = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(self, position: Position, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.position = position

    @classmethod
    def showing(cls, position: Position, settings: Settings, prefix: str = "") -> "SettingsForm":
        return cls(position, initial=settings.as_json(), prefix=prefix)

    @property
    def switches(self) -> list[dict[str, object]]:
        """The techniques that this game has, each with the algorithms that take it."""
        game, chosen = game_of(self.position), self["techniques"].value() or ()
        return [
            {"technique": technique, "algorithms": " ".join(takers), "on": name in chosen}
            for name, technique in TECHNIQUES.items()
            if (takers := [one for one in ALGORITHMS if not why_not(game, one, name)])
        ]


def read_settings(position: Position, query: Mapping[str, Any], prefix: str = "") -> Settings:
    """Resolved. With no algorithm named, its strongest, or on a typed tree the plain one."""
    given = cleaned(SettingsForm(position, query, prefix=prefix))
    settings = Settings(**{name: one for name, one in given.items() if one not in (None, "", [])})
    if settings.algorithm is None and not game_of(position).playable:
        settings = replace(settings, techniques=settings.techniques or ())
    elif settings.algorithm is None and settings.depth is None and settings.nodes is None:
        settings = without_book(resolve(position, replace(settings, nodes=NODES_FOR_A_CLOCK)))
    return resolve(position, settings)


def without_book(settings: Settings) -> Settings:
    return replace(
        settings, techniques=[name for name in settings.techniques or () if name != "book"]
    )

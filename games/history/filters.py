"""Choosing among a visitor's games."""

from django import forms
from django.db.models import Q, QuerySet, TextChoices

from engine.catalogue import GAMES
from games.models import Game, User


class Result(TextChoices):
    UNFINISHED = "unfinished"
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


# An outcome is the first player's. A game in which the visitor had no side is never won or lost.
_HAS_RESULT: dict[str, Q] = {
    Result.UNFINISHED: Q(outcome=None),
    Result.WON: Q(human_side=0, outcome__gt=0) | Q(human_side=1, outcome__lt=0),
    Result.LOST: Q(human_side=0, outcome__lt=0) | Q(human_side=1, outcome__gt=0),
    Result.DRAWN: Q(outcome=0),
}


def games_of(owner: User | None, *, game: str = "", result: str = "") -> QuerySet[Game]:
    """The owner's games, the last played first."""
    if owner is None:
        return Game.objects.none()
    games = owner.games.order_by("-updated", "-pk")
    if game:
        games = games.filter(kind=game)
    if result:
        games = games.filter(_HAS_RESULT[result])
    return games


class FilterForm(forms.Form):
    game = forms.ChoiceField(
        choices=[("", "All games"), *((g.name, g.title) for g in GAMES.values() if g.playable)],
        required=False,
        error_messages={"invalid_choice": "There is no game called “%(value)s”."},
    )
    result = forms.ChoiceField(
        choices=[("", "Any result"), *Result.choices],
        required=False,
        error_messages={"invalid_choice": "There is no result called “%(value)s”."},
    )

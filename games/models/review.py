"""What the engine has made of a logged game, and who else may see it."""

import secrets

from django.db import models
from django.urls import reverse

from games.models.fields import JSONTextField
from games.models.game import Game
from games.models.job import Job


class Review(models.Model):
    """It grows as its job runs. After a take-back, only what it shares with the game holds."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="review")
    job = models.OneToOneField(Job, models.SET_NULL, related_name="review", null=True, blank=True)
    moves = JSONTextField(default=list)  # The game's, as far as they have been reviewed.
    assessments = JSONTextField(default=list)  # One for each of `moves`; null for a roll.

    # Copied from `assessments` for the game's `human_side`, to sum over many games.
    accuracy = models.FloatField(null=True, blank=True)
    decisions = models.PositiveIntegerField(default=0)
    errors = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Review of game {self.game_id}"


class Probe(models.Model):
    """A cache: the analysis of one position in or beside a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="probes")
    job = models.OneToOneField(Job, models.SET_NULL, related_name="probe", null=True, blank=True)
    key = models.CharField(max_length=32)
    moves = JSONTextField()  # From the game's start.
    care = models.PositiveSmallIntegerField()
    finding = JSONTextField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_probe_a_key")]

    def __str__(self) -> str:
        return f"Probe {self.key} of game {self.game_id}"


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Share(models.Model):
    """Whoever has the token may read the game. Deleting the row revokes it."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="share")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"Link to game {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("review:shared", args=[self.token])

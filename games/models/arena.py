"""A match in the Arena. Its games are kept apart from the owner's history."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from engine import catalogue
from games.models.fields import JSONTextField
from games.models.game import new_seed


class ArenaMatch(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="matches")
    kind = models.CharField(max_length=32)
    contestants = JSONTextField()  # Two difficulties, each with its own copy of any weights.
    seed = models.BigIntegerField(default=new_seed)
    length = models.PositiveIntegerField()  # In games.
    minutes = models.PositiveIntegerField()  # Of processor time: granted at first, and on resuming.
    seconds_allowed = models.FloatField()
    seconds_spent = models.FloatField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return " against ".join(self.names)

    def get_absolute_url(self) -> str:
        return reverse("training:arena-match", args=[self.pk])

    @property
    def rules(self) -> catalogue.Game:
        return catalogue.game_named(self.kind)

    @property
    def names(self) -> list[str]:
        return [contestant["name"] for contestant in self.contestants]

    @property
    def out_of_time(self) -> bool:
        return self.seconds_spent >= self.seconds_allowed


class ArenaGame(models.Model):
    """In those with an even `index`, the first contestant is the first player."""

    match = models.ForeignKey(ArenaMatch, models.CASCADE, related_name="games")
    index = models.PositiveIntegerField()
    moves = JSONTextField(default=list)  # From the usual start, the opening included.
    # By the index of each move that was searched: its seed, its depth, and its count of nodes.
    searches = JSONTextField(default=dict)
    outcome = models.SmallIntegerField(null=True, blank=True)  # The first player's utility.
    reason = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint(fields=["match", "index"], name="one_game_an_index")]

    def __str__(self) -> str:
        return f"Game {self.number} of match {self.match_id}"

    def get_absolute_url(self) -> str:
        return reverse("training:arena-game", args=[self.match_id, self.number])

    @property
    def number(self) -> int:
        return self.index + 1

    @property
    def first_contestant_side(self) -> int:
        return self.index % 2

    @property
    def utility(self) -> int:
        """The first contestant's."""
        return (self.outcome or 0) * (-1 if self.first_contestant_side else 1)

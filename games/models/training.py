"""A run of Samuel's learner, and its games."""

from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from engine import catalogue
from engine.learning.samuel.learner import Bout
from engine.learning.samuel.plan import Plan
from games.models.fields import JSONTextField

MAX_SECONDS = 300  # Of processor time, for one run.


class TrainingRun(models.Model):
    """Its one job says whether it is running."""

    class Opponent(models.TextChoices):
        SHIPPED = "shipped", "the shipped weights"
        START = "start", "its starting weights"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="runs")
    plan_data = JSONTextField()
    origin = models.CharField(max_length=80)  # Of the starting weights, in words.
    length = models.PositiveIntegerField()  # In games.
    opponent = models.CharField(max_length=16, choices=Opponent)
    state = JSONTextField()  # The learner's, after the last slice.
    games_done = models.PositiveIntegerField(default=0)
    # For each test of strength: the games played before it, and A's result in each of its own.
    tests = JSONTextField(default=list)
    seconds_spent = models.FloatField(default=0)
    complete = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.rules.title} from {self.origin}"

    def get_absolute_url(self) -> str:
        return reverse("training:run", args=[self.pk])

    @cached_property
    def plan(self) -> Plan:
        return msgspec.convert(self.plan_data, Plan)

    @property
    def rules(self) -> catalogue.Game:
        return self.plan.game

    @property
    def out_of_time(self) -> bool:
        return self.seconds_spent >= MAX_SECONDS


class TrainingGame(models.Model):
    run = models.ForeignKey(TrainingRun, models.CASCADE, related_name="games")
    number = models.PositiveIntegerField()  # From 1.
    bout_data = JSONTextField()
    result = models.SmallIntegerField()  # A's.
    weights = JSONTextField()  # A's and B's, after the game.

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_game_a_number")]

    def __str__(self) -> str:
        return f"Game {self.number} of run {self.run_id}"

    @cached_property
    def bout(self) -> Bout:
        return msgspec.convert(self.bout_data, Bout)

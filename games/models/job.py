"""Engine work under way, and who is watching it."""

from django.db import models
from django.utils import timezone

from games.models.arena import ArenaMatch
from games.models.fields import JSONTextField
from games.models.game import Game
from games.models.training import TrainingRun


class Job(models.Model):
    """One piece of engine work. Deleting the row stops it."""

    class Kind(models.TextChoices):
        MOVE = "move"
        HINT = "hint"
        LAB = "lab"
        PROBE = "probe"
        REVIEW = "review"
        TRAINING = "training"
        MATCH = "match"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    PENDING = (State.QUEUED, State.RUNNING)
    # These run in slices of about a second, and give way to all the other kinds.
    LONG = (
        Kind.MATCH,
        Kind.REVIEW,
        Kind.TRAINING,
    )

    kind = models.CharField(max_length=16, choices=Kind)
    game = models.ForeignKey(Game, models.CASCADE, related_name="jobs", null=True, blank=True)
    match = models.OneToOneField(ArenaMatch, models.CASCADE, null=True, blank=True)
    run = models.OneToOneField(
        TrainingRun, models.CASCADE, related_name="job", null=True, blank=True
    )
    revision = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED)
    slices_done = models.PositiveIntegerField(default=0)
    # Rises with each claim of a slice. Only the worker that holds the latest may write the result.
    attempt = models.PositiveSmallIntegerField(default=0)
    lease_until = models.DateTimeField()
    stop_requested = models.BooleanField(default=False)
    result = JSONTextField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "revision", "kind"], name="one_job_a_revision")
        ]

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk}"

    @property
    def topic(self) -> str:
        """Where news of this job goes."""
        if self.match_id is not None:
            return match_topic(self.match_id)
        return f"job.{self.pk}" if self.game_id is None else game_topic(self.game_id)

    @property
    def pending(self) -> bool:
        return self.state in self.PENDING

    @property
    def abandoned(self) -> bool:
        return self.pending and self.lease_until <= timezone.now()


class Stage(models.Model):
    """A finished search as it stood after one pass. Pages show it until `until`."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="stages")
    until = models.DateTimeField()
    snapshot = models.BinaryField()

    class Meta:
        ordering = ["until"]

    def __str__(self) -> str:
        return f"Stage of job {self.job_id}"


class Watcher(models.Model):
    """An open socket. It renews `until`, so that one lost in a crash stops counting."""

    channel = models.CharField(max_length=100, primary_key=True)
    topic = models.CharField(max_length=100, db_index=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Watcher of {self.topic}"


def game_topic(game_id: int) -> str:
    return f"game.{game_id}"


def match_topic(match_id: int) -> str:
    return f"match.{match_id}"

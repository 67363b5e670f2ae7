"""What the lab keeps. None of it belongs to anyone."""

from django.db import models
from django.utils import timezone

from games.models.fields import JSONTextField
from games.models.job import Job


class LongPosition(models.Model):
    """A position too long for a link, which carries its digest instead."""

    digest = models.CharField(max_length=32, primary_key=True)
    used = models.DateField(default=timezone.localdate, db_index=True)  # Last linked to or opened.
    start = models.TextField()
    moves = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Position {self.digest}"


class LabSearch(models.Model):
    """A cache: any of these can be deleted, and is searched again when it is next asked for."""

    key = models.CharField(max_length=32, primary_key=True)
    request = JSONTextField()
    job = models.OneToOneField(Job, models.CASCADE, related_name="lab_search")
    nodes = models.BigIntegerField(default=0)  # So far.
    recording = models.BinaryField(null=True)
    refusal = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Lab search {self.key}"

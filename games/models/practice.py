from django.conf import settings
from django.db import models

from games.models.fields import JSONTextField


class Attempt(models.Model):
    """One user's work on one exercise."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts")
    url = models.CharField(max_length=2000)
    title = models.CharField(max_length=100)
    kind = models.CharField(max_length=32)
    size = models.CharField(max_length=32, blank=True)
    seed = models.IntegerField(null=True)  # None for an exercise made from a position.
    answers = JSONTextField(default=dict)
    checks = models.IntegerField(default=0)  # Until it was solved.
    solved = models.BooleanField(default=False)
    helped = models.BooleanField(default=False)  # The solution was shown before it was solved.
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "url"], name="one_attempt_per_exercise")
        ]

    def __str__(self) -> str:
        return self.title

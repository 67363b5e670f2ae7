from django.conf import settings
from django.db import models

from games.models.fields import JSONTextField


class SavedDifficulty(models.Model):
    """How hard one visitor wants the engine to play one game."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="difficulties")
    kind = models.CharField(max_length=32)
    choice = JSONTextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "kind"], name="one_difficulty_per_game")
        ]

    def __str__(self) -> str:
        return f"{self.kind}: {self.choice['name']}"

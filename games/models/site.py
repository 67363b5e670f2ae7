from django.db import models


class KeyDigest(models.Model):
    """One row, by which a server can tell whether it has the same secret key as the others."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "The secret key's digest"

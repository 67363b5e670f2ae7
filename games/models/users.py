from typing import Self
from uuid import uuid4

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """Whoever owns games: a person with an account, or a guest known only to one session."""

    is_guest = models.BooleanField(default=False, editable=False)
    pace = models.FloatField(default=1.0)  # The seconds over which a quick search is shown.

    class Meta:
        constraints = [
            # Django signs in, and sends reset links to, active users only.
            models.CheckConstraint(
                condition=models.Q(is_guest=False) | models.Q(is_active=False),
                name="a_guest_cannot_sign_in",
            )
        ]

    def __str__(self) -> str:
        return f"Guest {self.pk}" if self.is_guest else self.username

    @classmethod
    def create_guest(cls) -> Self:
        # No form accepts a colon in a username, so these names are the guests' alone.
        return cls.objects.create(
            username=f"guest:{uuid4().hex}",
            password=make_password(None),
            is_guest=True,
            is_active=False,
        )

    def lock(self) -> None:
        """Until the transaction ends, so that what it counts or names of theirs stays true."""
        User.objects.select_for_update(no_key=True).filter(pk=self.pk).exists()

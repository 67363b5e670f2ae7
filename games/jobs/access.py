"""Telling an owner's sockets to check their access at once, when it may have ended."""

from typing import Any

from django.contrib.auth import user_logged_in, user_logged_out
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from games.accounts.visitors import GUEST_KEY
from games.jobs import broadcast
from games.models import User
from games.models.job import owner_topic

HOLD_SECONDS = 0.5  # These signals come just before the session ends, or the change is committed.


@receiver([user_logged_in, user_logged_out])
def session_changed(request: HttpRequest, user: User | None, **_: Any) -> None:
    for owner_id in filter(None, (user.pk if user else None, request.session.get(GUEST_KEY))):
        broadcast.changed(owner_topic(owner_id), HOLD_SECONDS)


@receiver([post_save, post_delete], sender=User)
def owner_changed(instance: User, **_: Any) -> None:
    broadcast.changed(owner_topic(instance.pk), HOLD_SECONDS)

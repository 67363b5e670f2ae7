"""Deleting what nobody can reach any more. Nothing that a user owns ever expires."""

import logging
from datetime import datetime, timedelta
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.guest_cookie import GUEST_LIFE
from games.accounts.visitors import GUEST_KEY
from games.models import Classroom, LongPosition, User
from games.models.twins import lock_games_with_friends

logger = logging.getLogger(__name__)

# A link in the notes of a course survives a year in which the course is not given.
UNUSED_LINK_LIFE = timedelta(days=3 * 365)


def expire() -> dict[str, int]:
    """How many of each went. Safe while the site is serving, and in several processes at once."""
    now = timezone.now()
    lifted = now - settings.AXES_COOLOFF_TIME
    # One at a time, so that a player's move never waits long for the database.
    guests = sum(_delete_guest(pk, now) for pk in _lost_guests(now))
    Classroom.delete_deserted()  # A guest may have imported one.
    return {
        "guests": guests,
        "sessions": _delete(Session.objects.filter(expire_date__lt=now)),
        "lab positions": _delete(
            LongPosition.objects.filter(used__lt=now.date() - UNUSED_LINK_LIFE)
        ),
        "records of wrong passwords": _delete(
            AccessAttempt.objects.filter(attempt_time__lt=lifted)
        ),
    }


@transaction.atomic
def _delete_guest(pk: int, now: datetime) -> int:
    lock_games_with_friends(pk)
    return _delete(_absent_guests(now).filter(pk=pk))


def _absent_guests(now: datetime) -> QuerySet[User]:
    since = now - GUEST_LIFE
    return User.objects.filter(is_guest=True, date_joined__lt=since).exclude(last_login__gte=since)


def _lost_guests(now: datetime) -> set[int]:
    """Those whose own cookie has run out, and whom no live session names."""
    lost = set(_absent_guests(now).values_list("pk", flat=True))
    if not lost:
        return lost
    salt = SessionStore().key_salt
    live = Session.objects.filter(expire_date__gte=now).values_list("session_data", flat=True)
    try:
        return lost - {signing.loads(data, salt=salt).get(GUEST_KEY) for data in live}
    except signing.BadSignature:
        # Run with the wrong key, this would otherwise take every guest for lost.
        logger.warning("Some sessions were signed with another secret key, so no guest is deleted.")
        return set()


def _delete(rows: QuerySet[Any]) -> int:
    """How many went, not counting the rows that depended on them."""
    return rows.delete()[1].get(rows.model._meta.label, 0)

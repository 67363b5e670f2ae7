"""Deleting accounts, with all that names them. The site always keeps an administrator."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from games.accounts.visitors import GUEST_KEY
from games.models import Classroom, Game, Job, Usage, User
from games.models.job import visitor_of
from games.models.twins import lock_games_with_friends

LAST_ADMINISTRATOR = "The site would be left with no administrator. Make another one first."
GAMES_AT_ONCE = 200
PAUSE_SECONDS = 0.1  # SQLite has no queue: a waiting writer tries again this often.


def are_the_last_administrators(users: Collection[User]) -> bool:
    administrators = set(_administrators())
    return bool(administrators) and administrators <= set(users)


@contextmanager
def keeping_an_administrator() -> Iterator[None]:
    """Undoes a change that leaves none, as when two of them remove each other at once."""
    with transaction.atomic():
        had_one = bool(_administrators().select_for_update(no_key=True).order_by("pk"))
        yield
        if had_one and not _administrators().exists():
            raise PermissionDenied(LAST_ADMINISTRATOR)


def delete_accounts(users: Collection[User]) -> None:
    for user in users:  # One at a time, so that a player's move never waits for them all.
        empty_account(user)
        with keeping_an_administrator():
            _delete(user)
    ids = {str(user.pk) for user in users}
    for session in Session.objects.all():
        data = session.get_decoded()
        if data.get(SESSION_KEY) in ids:
            _sign_out(session, data.get(GUEST_KEY))


def empty_account(user: User) -> None:
    """Delete its games a few at a time, since all of them could hold the database for a minute.

    If that is cut short, the owner can still sign in and delete the rest.
    """
    with keeping_an_administrator():  # So that a refusal comes before anything has gone.
        User.objects.filter(pk=user.pk).update(is_superuser=False, is_staff=False)
    while keys := list(user.games.values_list("pk", flat=True)[:GAMES_AT_ONCE]):
        with transaction.atomic():
            lock_games_with_friends(user.pk)
            _delete_log_entries(Game, keys)
            Game.objects.filter(pk__in=keys).delete()
        if len(keys) == GAMES_AT_ONCE:
            time.sleep(PAUSE_SECONDS)


def _delete_log_entries(model: type[Game | User], keys: Collection[int]) -> None:
    kind = ContentType.objects.get_for_model(model)
    LogEntry.objects.filter(content_type=kind, object_id__in=map(str, keys)).delete()


def _administrators() -> QuerySet[User]:
    """Those who can sign in to the admin."""
    administrators = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    return administrators.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def _delete(user: User) -> None:
    visitor = visitor_of(user.pk)
    lock_games_with_friends(user.pk)
    _delete_log_entries(User, [user.pk])
    for typed in filter(None, (user.username, user.email)):  # People try either, in any case.
        AccessAttempt.objects.filter(username__iexact=typed).delete()
    User.objects.filter(pk=user.pk).delete()
    Classroom.delete_deserted()
    Job.objects.filter(visitor=visitor).delete()  # The lab's searches, which have no owner.
    Usage.objects.filter(visitor=visitor).delete()


def _sign_out(session: Session, guest: int | None) -> None:
    row = Session.objects.filter(pk=session.pk)
    if guest is None:
        row.delete()
    else:  # The session may be all that leads its browser to the guest.
        row.update(session_data=SessionStore().encode({GUEST_KEY: guest}))

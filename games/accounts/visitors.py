"""Who owns what a request makes: the user who is signed in, or else the session's guest."""

from django.contrib.auth import get_user
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from games.accounts.addresses import client_address
from games.accounts.limits import NEW_GUESTS
from games.models import User

GUEST_KEY = "guest"


def guest_of(session: SessionBase) -> User | None:
    if GUEST_KEY not in session:
        return None
    return User.objects.filter(pk=session[GUEST_KEY], is_guest=True).first()


def owner_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else guest_of(request.session)


def ensure_owner(request: HttpRequest) -> User:
    """The owner, a new guest if there is none. Call it on POST only: crawlers leave no rows."""
    owner = owner_of(request)
    if owner is None:
        NEW_GUESTS.spend(client_address(request))
        owner = User.create_guest()
    if owner.is_guest:
        # Writing renews the session, so a guest who goes on playing never loses it.
        request.session[GUEST_KEY] = owner.pk
    return owner


def owner_of_session(session_key: str | None) -> User | None:
    """The owner as the session stands now. A socket outlives signing out, so it asks again."""
    if session_key and "\0" in session_key:  # PostgreSQL would refuse even to look for it.
        return None
    request = HttpRequest()
    request.session = SessionStore(session_key)
    request.user = get_user(request)
    return owner_of(request)

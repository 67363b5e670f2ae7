"""Moving what a guest has made into an account."""

from dataclasses import dataclass

from django.db import transaction
from django.http import HttpRequest

from games.accounts.visitors import GUEST_KEY, guest_of
from games.models import User
from games.training.weights.keeping import hand_over


@dataclass(frozen=True)
class GuestBelongings:
    games: int
    has_difficulty: bool

    def __bool__(self) -> bool:
        return self.games > 0 or self.has_difficulty

    def __str__(self) -> str:
        parts = []
        if self.games:
            parts.append("game" if self.games == 1 else f"{self.games} games")
        if self.has_difficulty:
            parts.append("difficulty settings")
        return "the " + " and ".join(parts)


def guest_belongings(request: HttpRequest) -> GuestBelongings:
    guest = guest_of(request.session)
    if guest is None:
        return GuestBelongings(0, False)
    return GuestBelongings(guest.games.count(), guest.difficulties.exists())


@transaction.atomic
def adopt_guest(request: HttpRequest, user: User) -> None:
    """Give `user` every row that the session's guest owns. The guest's difficulty is the newer."""
    guest = guest_of(request.session)
    if guest is None:
        return
    user.difficulties.filter(kind__in=guest.difficulties.values("kind")).delete()
    hand_over(guest, user)
    for relation in User._meta.related_objects:
        owner = relation.field.name
        getattr(guest, str(relation.accessor_name)).update(**{owner: user})
    if guest.pace != User().pace:
        user.pace = guest.pace
        user.save(update_fields=["pace"])
    guest.delete()
    del request.session[GUEST_KEY]

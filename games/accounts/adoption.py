"""Moving what a guest has made into an account."""

from dataclasses import dataclass

from django.db import transaction
from django.http import HttpRequest
from django.utils.text import get_text_list

from games.accounts.visitors import GUEST_KEY, guest_of
from games.models import User
from games.training.weights.keeping import hand_over

# The owner's relations that are worth asking about, each with its name for one and for several.
COUNTED = {
    "games": ("game", "games"),
    "weight_sets": ("weight set", "weight sets"),
    "runs": ("training run", "training runs"),
    "matches": ("match", "matches"),
}


@dataclass(frozen=True)
class GuestBelongings:
    counted: tuple[str, ...]
    has_difficulty: bool

    def __bool__(self) -> bool:
        return bool(self.counted) or self.has_difficulty

    def __str__(self) -> str:
        parts = [*self.counted, *["difficulty settings"] * self.has_difficulty]
        return f"the {get_text_list([*parts], 'and')}"


def guest_belongings(request: HttpRequest) -> GuestBelongings:
    guest = guest_of(request.session)
    if guest is None:
        return GuestBelongings((), False)
    counted = tuple(
        one if count == 1 else f"{count} {several}"
        for relation, (one, several) in COUNTED.items()
        if (count := getattr(guest, relation).count())
    )
    return GuestBelongings(counted, guest.difficulties.exists())


@transaction.atomic
def adopt_guest(request: HttpRequest, user: User) -> None:
    """Give `user` every row that the session's guest owns. The guest's difficulty is the newer."""
    # A full lock, which also waits for whatever is being added to the guest's rows.
    guests = User.objects.select_for_update().filter(is_guest=True)
    guest = guests.filter(pk=request.session.get(GUEST_KEY, 0)).first()
    if guest is None:
        return
    user.lock()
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

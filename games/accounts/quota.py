"""How many games one owner may keep."""

from games.accounts.limits import TooManyError
from games.models import User

MAX_FOR_A_GUEST = 2500  # The largest game file, and some to spare.
MAX_FOR_A_USER = 50_000


def room_for_games(owner: User) -> int:
    return _max_games(owner) - owner.games.count()


def check_quota(owner: User, new_games: int = 1) -> None:
    """Raises TooManyError."""
    if new_games and new_games > room_for_games(owner):
        most = _max_games(owner)
        who, remedy = ("A guest", "Sign up, or delete") if owner.is_guest else ("You", "Delete")
        raise TooManyError(f"{who} can keep {most:,} games. {remedy} some from your history.")


def _max_games(owner: User) -> int:
    return MAX_FOR_A_GUEST if owner.is_guest else MAX_FOR_A_USER

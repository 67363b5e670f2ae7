"""What an owner has, in words."""

from dataclasses import dataclass
from typing import Self

from django.utils.text import get_text_list

from games.models import User

# The owner's relations, each with its name for one and for several.
COUNTED = {
    "games": ("game", "games"),
    "weight_sets": ("weight set", "weight sets"),
    "runs": ("training run", "training runs"),
    "matches": ("match", "matches"),
    "attempts": ("exercise", "exercises"),
    "memberships": ("class", "classes"),
}


@dataclass(frozen=True)
class Belongings:
    counts: dict[str, int]  # By relation, of those that have any.
    has_difficulty: bool

    @classmethod
    def of(cls, owner: User | None) -> Self:
        if owner is None:
            return cls({}, False)
        counts = {name: count for name in COUNTED if (count := getattr(owner, name).count())}
        return cls(counts, owner.difficulties.exists())

    @property
    def counted(self) -> dict[str, str]:
        """Such as "1 game" or "2 matches", by relation."""
        return {
            name: f"{count:,} {COUNTED[name][count > 1]}" for name, count in self.counts.items()
        }

    def __bool__(self) -> bool:
        return bool(self.counts) or self.has_difficulty

    def __str__(self) -> str:
        parts = [part.removeprefix("1 ") for part in self.counted.values()]
        return (
            f"the {get_text_list([*parts, *['difficulty settings'] * self.has_difficulty], 'and')}"
        )

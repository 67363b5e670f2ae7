"""Wins, draws and losses against the engine."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from games.models import Game, User


@dataclass(frozen=True, slots=True)
class Results:
    opponent: str
    won: int
    drawn: int
    lost: int

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def score(self) -> str:
        return f"{(self.won + self.drawn / 2) / self.games:.0%}"

    @property
    def not_lost(self) -> int:
        return self.won + self.drawn


def counted_games(owner: User | None) -> QuerySet[Game]:
    """Finished, against the engine, and not played on from the middle of another game."""
    games = owner.games.all() if owner else Game.objects.none()
    return games.filter(human_side__isnull=False, outcome__isnull=False, inherited=0)


def results_by_kind(owner: User | None) -> dict[str, list[Results]]:
    """For each game, the levels in order, and then the other opponents."""
    tallies: dict[str, dict[str, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    groups = counted_games(owner).order_by().values("kind", "opponent", "human_side", "outcome")
    for row in groups.annotate(games=Count("pk")):
        own = (row["outcome"] or 0) * (-1 if row["human_side"] else 1)
        tallies[row["kind"]][row["opponent"]][(own > 0) - (own < 0)] += row["games"]
    return {
        kind: [
            Results(opponent, tally[1], tally[0], tally[-1])
            for opponent, tally in sorted(by_opponent.items(), key=lambda each: _rank(each[0]))
        ]
        for kind, by_opponent in tallies.items()
    }


def _rank(opponent: str) -> tuple[bool, str]:
    return not opponent.startswith("Level"), opponent

"""The checks on weight sets, matches and runs. Each raises InvalidInput."""

from typing import Any

import msgspec

from engine import Settings
from engine.game import LEVEL_SECONDS
from engine.records.record import conclusion
from games.files.archive.checks import difficulty, playable, replayed, require
from games.models import ArenaGame, ArenaMatch, WeightSet
from games.training.arena import actions as arena
from games.training.arena import forms as arena_forms
from games.training.arena.playing import MoveSearch
from games.training.weights import keeping


def weight_set(row: WeightSet) -> None:
    require(row.evaluation in ("", keeping.HANDWRITTEN), "there is no such evaluation")
    require(bool(row.name.strip()), "a weight set has no name")
    row.weights = keeping.completed(playable(row.kind), row.evaluation, row.weights)
    _require_room(row.owner.weight_sets.count(), keeping.MOST_SETS, "weight sets")
    row.name = keeping.free_name(row.owner, row.kind, row.name)


def match(row: ArenaMatch) -> None:
    """It comes back stopped."""
    _require_room(row.owner.matches.count(), arena.MOST_KEPT, "matches")
    pair = msgspec.convert(row.contestants, tuple[dict[str, Any], dict[str, Any]])
    contestants = [difficulty(row.owner, row.kind, each, LEVEL_SECONDS) for each in pair]
    row.contestants = msgspec.to_builtins([each.as_json() for each in contestants])
    require(row.length in range(2, arena_forms.MOST_GAMES + 1, 2), "no match has that length")
    is_granted = 1 <= row.minutes <= arena_forms.MOST_MINUTES and row.seconds_spent >= 0
    left = row.seconds_allowed - row.seconds_spent
    require(is_granted and left <= 60 * row.minutes + 1, "no match has that budget")


def match_game(row: ArenaGame) -> None:
    require(row.index < row.match.length, "a game lies past the end of its match")
    last = replayed(row.match.kind, row.match.rules.rules().text(), row.moves)[-1]
    row.moves = list(last.history)
    row.outcome, row.reason = conclusion(last, None)
    for search in msgspec.convert(row.searches, dict[int, MoveSearch], str_keys=True).values():
        Settings(seed=search.seed, nodes=search.node_limit).checked()


def _require_room(count: int, most: int, things: str) -> None:
    require(count < most, f"you have {most} {things}, which is the most")

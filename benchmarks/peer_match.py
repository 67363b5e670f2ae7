"""Our strongest settings against another player, at a tenth of a second a move.

Each opening is played from both sides. Finished pairs are kept under a digest of how the engine
plays that game, so a run goes on from the last one until a change touches that game.
"""

import hashlib
import json
import math
import random
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.measurement import Measurement
from engine import Memory, Position, Settings, search
from engine.game import Game
from engine.knowledge import files
from engine.learning.match import verdict
from engine.learning.match_score import MatchScore
from engine.learning.openings import random_opening
from engine.signature import digest, sample_searches

SECONDS = 0.1
SAVED = Path(__file__).parents[1] / "build" / "bench"
DIGEST_NODES = 200_000  # Enough for the techniques that act only at depth.
LEVEL_NODES = 200_000


class Choice(NamedTuple):
    move: str
    score: float = math.nan  # The mover's, on our scale. Without both sides', nobody adjudicates.


Player = Callable[[Position], Choice]


def searching(settings: Settings, memory: Memory | None = None) -> Player:
    def choose(position: Position) -> Choice:
        result = search(position, settings, seconds=SECONDS, memory=memory)
        assert result.move
        return Choice(result.move, result.score)

    return choose


def against(
    game: Game, name: str, peer: Player, games: int, target: float | None, remembers: bool = False
) -> Measurement:
    """`name` tells these saved games from others, so it includes the peer's level."""
    wanted = (games + 1) // 2
    path = _saved_at(game, name)
    pairs = json.loads(path.read_text()) if path.exists() else []
    for number in range(len(pairs), wanted):
        pairs.append(_pair(game, number, peer, remembers))
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(pairs))
        partial.replace(path)
    result = MatchScore(tuple((one, other) for one, other in pairs[:wanted]))
    work = f"{result.games} games against {name}"
    if target is None:
        return Measurement(work, str(result))
    return Measurement(work, str(result), f"{target:.0%}", result.score >= target)


def _saved_at(game: Game, name: str) -> Path:
    behaviour = hashlib.sha256(digest(sample_searches(game, DIGEST_NODES)).encode())
    for data in sorted(files.DATA.glob(f"{game.name}-*")):
        behaviour.update(data.read_bytes())
    SAVED.mkdir(parents=True, exist_ok=True)
    return SAVED / f"{game.name}-{name.replace(' ', '-')}-{behaviour.hexdigest()[:12]}.json"


def _pair(game: Game, number: int, peer: Player, remembers: bool) -> tuple[float, float]:
    """Our two results. A memory lasts for one game."""
    opening = _opening(game, number)
    first, second = (searching(Settings(), Memory() if remembers else None) for _ in range(2))
    return _outcome(game, opening, first, peer), -_outcome(game, opening, peer, second)


def _opening(game: Game, number: int) -> Position:
    if game.name != "checkers":
        return random_opening(game, random.Random(number))
    openings = level_three_ply_openings(game)
    return openings[number % len(openings)]


@cache
def level_three_ply_openings(game: Game) -> list[Position]:
    """As in checkers' tournaments. A longer random opening is often lost, whoever plays it."""
    reached = [game.rules()]
    for _ in range(3):
        reached = [each.play(move) for each in reached for move in each.legal_moves()]
    distinct = list({each.text(): each for each in reached}.values())
    random.Random(0).shuffle(distinct)
    judge = Settings(nodes=LEVEL_NODES, techniques=[t for t in game.strongest if t != "book"])
    return [each for each in distinct if abs(search(each, judge).score) <= game.evaluator.unit]


def _outcome(game: Game, position: Position, first: Player, second: Player) -> float:
    scores: list[float] = []
    while (outcome := position.outcome()) is None and (outcome := verdict(game, scores)) is None:
        only, *others = position.legal_moves()
        choice = (first, second)[position.turn](position) if others else Choice(only)
        scores.append(-choice.score if position.turn else choice.score)
        position = position.play(choice.move)
    return outcome

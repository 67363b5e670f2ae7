"""Othello at 0.1 s a move against GRhino's level 4. Each opening is played from both sides.

Finished pairs are kept, so a run goes on from the last one with the same engine.
"""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.grhino import Player, grhino
from benchmarks.measurement import Measurement, Options
from engine import Position, fingerprint, search
from engine.catalogue import game_named
from engine.learning.openings import random_opening
from engine.learning.standing import Standing

GAMES, SECONDS, LEVEL, TARGET = 100, 0.1, 4, 0.6
SAVED = Path(__file__).parents[2] / "build" / "bench"


def measure(options: Options) -> Iterator[Measurement]:
    wanted = ((options.peer_games or GAMES) + 1) // 2
    path = SAVED / f"othello-grhino-{fingerprint()}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    pairs = json.loads(path.read_text()) if path.exists() else []
    with grhino("-l", str(LEVEL)) as peer:
        for number in range(len(pairs), wanted):
            opening = random_opening(game_named("othello"), random.Random(number))
            pairs.append((outcome(opening, ours, peer), -outcome(opening, peer, ours)))
            path.write_text(json.dumps(pairs))
    standing = Standing(tuple((one, other) for one, other in pairs[:wanted]))
    yield Measurement(
        f"{standing.games} games against level {LEVEL}",
        str(standing),
        f"{TARGET:.0%}",
        standing.score >= TARGET,
    )


def ours(position: Position) -> str:
    move = search(position, seconds=SECONDS).move
    assert move
    return move


def outcome(position: Position, black: Player, white: Player) -> float:
    while (utility := position.outcome()) is None:
        first, *others = position.legal_moves()
        position = position.play((black, white)[position.turn](position) if others else first)
    return utility

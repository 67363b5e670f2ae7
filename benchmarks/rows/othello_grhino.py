"""Othello against GRhino's level 4."""

from collections.abc import Iterator

from benchmarks.grhino import grhino
from benchmarks.measurement import Measurement, Options
from benchmarks.peer_match import Choice, against
from engine.catalogue import GAMES

LEVEL = 4


def measure(options: Options) -> Iterator[Measurement]:
    with grhino("-l", str(LEVEL)) as move:
        yield against(
            GAMES["othello"],
            f"GRhino at level {LEVEL}",
            lambda position: Choice(move(position)),
            options.peer_games or 100,
            target=0.6,
        )

"""Checkers against our own plain alpha-beta, which has the same evaluation and the same time."""

from collections.abc import Iterator

from benchmarks.measurement import Measurement, Options
from benchmarks.peer_match import against, searching
from engine import Settings
from engine.catalogue import GAMES


def measure(options: Options) -> Iterator[Measurement]:
    plain = searching(Settings(algorithm="alphabeta"))
    games = options.peer_games or 200
    yield against(GAMES["checkers"], "plain alpha-beta", plain, games, target=0.85)

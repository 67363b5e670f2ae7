"""Each level against the one below it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from benchmarks.matches import played
from benchmarks.measurement import Measurement, Options
from engine.learning.match import Match

MAX_GAMES = {"tictactoe": 1000, "backgammon": 1000}
USUAL_GAMES = 60


def measure(options: Options) -> Iterator[Measurement]:
    for game in options.board_games():
        for lower, upper in pairwise(game.levels):
            sides = [replace(level.settings, seconds=None) for level in (upper, lower)]
            match = Match(game, sides[0], sides[1], adjudicate=True)
            score = played(match, options, MAX_GAMES.get(game.name, USUAL_GAMES))
            work = f"{game.name}, level {upper.number} against {lower.number}"
            yield Measurement(work, str(score), "an interval above 0", score.interval[0] > 0)

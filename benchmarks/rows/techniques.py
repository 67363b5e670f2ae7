"""What each technique is worth in each game: the nodes that it saves, or its Elo."""

import random
from collections.abc import Collection, Iterator
from dataclasses import replace

from benchmarks.matches import played
from benchmarks.measurement import Measurement, Options
from engine import Position, Settings, search
from engine.algorithms.switches import TECHNIQUES
from engine.game import Game
from engine.learning.match import Match
from engine.learning.openings import random_opening, roll
from engine.resolving import why_not

POSITIONS = 12
DEPTHS = {"tictactoe": 9, "connect4": 8, "checkers": 8, "othello": 6, "chess": 5, "backgammon": 2}
NODES = {"tictactoe": 100, "connect4": 20_000, "othello": 10_000, "chess": 10_000}
USUAL_NODES = 5_000
SAVERS = ("star", "ordering", "table", "deepening", "pvs", "continuation", "policy", "aspiration")


def measure(options: Options) -> Iterator[Measurement]:
    for game in options.board_games():
        names = [name for name in TECHNIQUES if not why_not(game, game.algorithms[0], name)]
        sound = [name for name in names if TECHNIQUES[name].keeps_value]
        yield from savings(game, sound)
        # Without quiescence, every other figure would be drowned by the horizon's noise.
        base = sound + [name for name in names if name == "quiescence"]
        for name in names:
            if name not in sound and name in (options.techniques or names):
                yield worth(game, name, [*base, name], [n for n in base if n != name], options)
        if not options.techniques:
            yield worth(game, "the strongest set", game.strongest, base, options)


def savings(game: Game, sound: list[str]) -> Iterator[Measurement]:
    """Each technique is added to those before it, since some only pay with the others' help."""
    order = [n for n in SAVERS if n in sound]
    positions, depth = list(middle_games(game)), DEPTHS.get(game.name, 4)
    counts = [
        sum(search(position, depth=depth, techniques=order[:size]).nodes for position in positions)
        for size in range(len(order) + 1)
    ]
    for name, before, after in zip(order, counts, counts[1:], strict=False):
        yield Measurement(f"{game.name}, {name}", f"{after / before - 1:+.0%} nodes, depth {depth}")


def middle_games(game: Game) -> Iterator[Position]:
    columns, rows = game.rules.size
    for seed in range(POSITIONS):
        rng = random.Random(seed)
        position = roll(random_opening(game, rng), rng)
        for _ in range(seed * columns * rows // (3 * POSITIONS)):
            after = roll(position.play(search(position, depth=2, seed=seed).move or ""), rng)
            position = after if after.outcome() is None else position
        yield position


def worth(
    game: Game, name: str, on: Collection[str], off: Collection[str], options: Options
) -> Measurement:
    nodes = NODES.get(game.name, USUAL_NODES)
    limit = Settings(nodes=nodes)
    if name == "book":  # From the start, only noise can vary the side that has no book.
        limit = replace(limit, noise=game.evaluator.unit / 20)
    sides = replace(limit, techniques=on), replace(limit, techniques=off)
    match = Match(game, *sides, adjudicate=name != "endgames", from_start=name == "book")
    return Measurement(f"{game.name}, {name}", f"{played(match, options)} at {nodes:,} nodes")

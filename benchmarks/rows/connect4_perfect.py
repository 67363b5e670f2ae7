"""Connect Four's top level, moving first, against BitBully's perfect play."""

import random
from collections.abc import Iterator

from bitbully import BitBully, Board

from benchmarks.measurement import Measurement, Options
from engine import new_game, search
from engine.catalogue import GAMES

GAMES_PLAYED = 40
SECONDS = 2.0


def measure(options: Options) -> Iterator[Measurement]:
    peer = BitBully()
    games = [play(peer, seed) for seed in range(GAMES_PLAYED)]
    wins = sum(won for won, _ in games)
    slowest = max(seconds for _, seconds in games)
    figure = f"{wins} of {len(games)} won; the longest move took {slowest:.2f} s"
    yield Measurement(f"{SECONDS:.0f} s a move", figure, "every game", wins == len(games))


def play(peer: BitBully, seed: int) -> tuple[bool, float]:
    """The peer resists longest; but in odd games, to reach other lines, it opens at random."""
    rng, position, slowest = random.Random(seed), new_game("connect4"), 0.0
    top_level = GAMES["connect4"].levels[-1].settings
    while position.outcome() is None:
        if position.turn == 0:
            result = search(position, top_level, seconds=SECONDS, seed=rng.getrandbits(32))
            move, slowest = result.move or "", max(slowest, result.seconds)
        elif seed % 2 and len(position.history) < 6:
            move = rng.choice(position.legal_moves())
        else:
            scores = peer.score_all_moves(Board([int(c) - 1 for c in position.text()]))
            move = str(1 + rng.choice([c for c in scores if scores[c] == max(scores.values())]))
        position = position.play(move)
    return position.outcome() == 1, slowest

"""Connect Four's top level, on either side, against BitBully's perfect play."""

import random
import time
from collections.abc import Iterator
from dataclasses import dataclass

from bitbully import BitBully

from benchmarks.connect4_peer import move_scores
from benchmarks.measurement import Measurement, Options
from engine import new_game, search
from engine.catalogue import GAMES

GAMES_PLAYED = 40  # On each side.
SECONDS = 2.0
RANDOM_PLIES = 6


@dataclass
class Tally:
    wins: int = 0
    moves: int = 0
    perfect: int = 0  # The fastest win, a draw, or the slowest loss.
    slowest: float = 0


def measure(options: Options) -> Iterator[Measurement]:
    peer, games = BitBully(), options.peer_games or GAMES_PLAYED
    for side, order in enumerate(("first", "second")):
        tally = Tally()
        for seed in range(games):
            play(peer, side, seed, tally)
        figure = (
            f"{tally.perfect} of {tally.moves} moves perfect, {tally.wins} of {games} games won; "
            f"the longest move took {tally.slowest:.2f} s of CPU"
        )
        holds = tally.perfect == tally.moves and (side == 1 or tally.wins == games)
        target = "every move" if side else "every move, and every game"
        yield Measurement(f"Moving {order}, {SECONDS:.0f} s a move", figure, target, holds)


def play(peer: BitBully, side: int, seed: int, tally: Tally) -> None:
    """The peer plays perfectly; but in odd games, to reach other lines, it opens at random."""
    rng, position = random.Random(seed), new_game("connect4")
    top_level = GAMES["connect4"].levels[-1].settings
    while position.outcome() is None:
        scores = move_scores(peer, position)
        best = [move for move, score in scores.items() if score == max(scores.values())]
        if position.turn == side:
            started = time.process_time()
            move = search(position, top_level, seconds=SECONDS, seed=rng.getrandbits(32)).move or ""
            tally.slowest = max(tally.slowest, time.process_time() - started)
            tally.moves += 1
            tally.perfect += move in best
        else:
            is_random = seed % 2 and position.ply < RANDOM_PLIES
            move = rng.choice(list(scores) if is_random else best)
        position = position.play(move)
    tally.wins += position.utility_for(side) > 0

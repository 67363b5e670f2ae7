"""One game against a specialist that you build yourself, such as GuiNN or Zebra.

`--peer` names a program that speaks for it. For each move it reads a line: the seconds, and then
the game's positions so far, with tabs between. It writes the position after its move and, after a
tab, its score in our units or `nan`.
"""

import subprocess
from collections.abc import Iterator
from itertools import accumulate

from benchmarks.measurement import Measurement, Options, UnavailableError
from benchmarks.peer_match import SECONDS, Choice, against
from engine import Position, new_game

TARGETS = {"guinn": 0.45, "zebra": 0.5, "ea35988": 0.85}  # By the name of the program's file.


def measure(options: Options) -> Iterator[Measurement]:
    if options.peer is None or len(options.only) != 1:
        raise UnavailableError("give one --game, and --peer a program that plays it")
    (game,), name = options.board_games(), options.peer.stem
    with subprocess.Popen(
        [options.peer], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:

        def choose(position: Position) -> Choice:
            assert peer.stdout
            start = new_game(game.name, position.start)
            so_far = accumulate(position.history, Position.play, initial=start)
            print(SECONDS, *(each.text() for each in so_far), sep="\t", file=peer.stdin, flush=True)
            text, score = peer.stdout.readline().split("\t")
            moves = {position.play(move).text(): move for move in position.legal_moves()}
            return Choice(moves[new_game(game.name, text).text()], float(score))

        yield against(game, name, choose, options.peer_games or 200, TARGETS.get(name))

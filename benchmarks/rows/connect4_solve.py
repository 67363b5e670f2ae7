"""Connect Four's solver without its book, on Pascal Pons's sets, beside BitBully."""

import time
from collections.abc import Iterator

from bitbully import BitBully, Board

from benchmarks.measurement import Measurement, Options
from engine import new_game, solve

SETS = ("L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2")
TIMED_SETS = ("L2_R2", "L1_R1", "L1_R2")
TIMED_POSITIONS = 100  # Emptying BitBully's table takes far longer than most solves.


def measure(options: Options) -> Iterator[Measurement]:
    peer = BitBully(opening_book=None)
    for name in SETS:
        lines = options.reference_file(f"connect4/Test_{name}").read_text().splitlines()
        cases = [(moves, int(score)) for moves, score in map(str.split, lines)]
        right, ours, theirs = 0, [], []
        for number, (moves, score) in enumerate(cases):
            position, started = new_game("connect4", moves), time.process_time()
            right += solve(position, book=False).score == score
            ours.append(time.process_time() - started)
            if name in TIMED_SETS and number < TIMED_POSITIONS:
                theirs.append(peer_seconds(peer, moves))
        figure = f"{right} of {len(cases)} right, {1000 * sum(ours) / len(cases):.2f} ms each"
        yield Measurement(name, figure, "all right", right == len(cases))
        if theirs:
            ratio = sum(ours[: len(theirs)]) / sum(theirs)
            work = f"{name}, first {len(theirs)}"
            yield Measurement(work, f"{ratio:.2f}× BitBully's time", "1.5× at most", ratio <= 1.5)


def peer_seconds(peer: BitBully, moves: str) -> float:
    board = Board([int(column) - 1 for column in moves])
    peer.reset_transposition_table()
    started = time.process_time()
    peer.mtdf(board)
    return time.process_time() - started

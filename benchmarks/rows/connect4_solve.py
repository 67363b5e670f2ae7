"""Connect Four's solver on Pascal Pons's sets: without its book beside BitBully, then with it."""

import time
from collections.abc import Iterator

from bitbully import BitBully

from benchmarks.connect4_peer import board_of
from benchmarks.measurement import Measurement, Options
from engine import Position, new_game, solve

SETS = ("L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2")
TIMED_SETS = ("L2_R2", "L1_R1", "L1_R2")
TIMED_POSITIONS = 100  # Emptying BitBully's table takes far longer than most solves.


def measure(options: Options) -> Iterator[Measurement]:
    peer = BitBully(opening_book=None)
    for name in SETS:
        cases = cases_of(options, name)
        right, ours, theirs = 0, [], []
        for number, (moves, score) in enumerate(cases):
            position, started = new_game("connect4", moves), time.process_time()
            right += solve(position, book=False).score == score
            ours.append(time.process_time() - started)
            if name in TIMED_SETS and number < TIMED_POSITIONS:
                theirs.append(peer_seconds(peer, position))
        figure = f"{right} of {len(cases)} right, {1000 * sum(ours) / len(cases):.2f} ms each"
        yield Measurement(name, figure, "all right", right == len(cases))
        if theirs:
            ratio = sum(ours[: len(theirs)]) / sum(theirs)
            work = f"{name}, first {len(theirs)}"
            yield Measurement(work, f"{ratio:.2f}× BitBully's time", "1.5× at most", ratio <= 1.5)
    yield with_book(options)


def with_book(options: Options) -> Measurement:
    cases = [case for name in (*SETS, "L1_R3") for case in cases_of(options, name)]
    right, slowest = 0, 0.0
    for moves, score in cases:
        position, started = new_game("connect4", moves), time.process_time()
        right += solve(position).score == score
        slowest = max(slowest, time.process_time() - started)
    figure = f"{right} of {len(cases)} right, the slowest in {slowest:.2f} s"
    holds = right == len(cases) and slowest < 1
    return Measurement("All six sets, with the book", figure, "all right, each under 1 s", holds)


def cases_of(options: Options, name: str) -> list[tuple[str, int]]:
    lines = options.reference_file(f"connect4/Test_{name}").read_text().splitlines()
    return [(moves, int(score)) for moves, score in map(str.split, lines)]


def peer_seconds(peer: BitBully, position: Position) -> float:
    board = board_of(position)
    peer.reset_transposition_table()
    started = time.process_time()
    peer.mtdf(board)
    return time.process_time() - started

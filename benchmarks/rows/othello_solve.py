"""Othello's solver on the FFO endgames: #1–19 beside GRhino, and #40–44."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.grhino import grhino
from benchmarks.measurement import Measurement, Options
from engine import Position, new_game, solve

HARD_NUMBERS = range(40, 45)
SOLVING = ("-e", "20", "-w", "20")  # GRhino finds the exact score from 20 empty squares.


@dataclass(frozen=True)
class Problem:
    position: Position
    scores: dict[str, int]  # Of each move.

    def is_best(self, move: str | None) -> bool:
        return self.scores.get(move or "") == max(self.scores.values())


@dataclass(frozen=True)
class Attempt:
    exact: bool
    seconds: float
    nodes: int


def measure(options: Options) -> Iterator[Measurement]:
    easy = problems(options, "fforum-1-19.obf")
    attempts = [attempt(problem) for problem in easy]
    exact, ours = sum(one.exact for one in attempts), sum(one.seconds for one in attempts)
    best, theirs = peer_attempts(easy)
    yield Measurement(
        "FFO #1–19",
        f"{exact} exact in {ours:.2f} s, GRhino {best} best moves in {theirs:.2f} s: "
        f"{ours / theirs:.3f}×",
        "all exact, in a quarter of GRhino's time",
        exact == len(easy) and ours <= theirs / 4,
    )
    for number, problem in zip(HARD_NUMBERS, problems(options, "fforum-40-59.obf"), strict=False):
        one = attempt(problem)
        figure = f"{one.seconds:.1f} s, {one.nodes:,} nodes"
        yield Measurement(f"FFO #{number}", figure, "exact", one.exact)


def problems(options: Options, name: str) -> list[Problem]:
    """A line is a position, then `G8:+18;` for each move."""
    found = []
    for line in options.reference_file(f"othello/{name}").read_text().strip().splitlines():
        text, *answers = line.strip("; ").split(";")
        pairs = (answer.strip().lower().split(":") for answer in answers)
        found.append(Problem(new_game("othello", text), {move: int(n) for move, n in pairs}))
    return found


def attempt(problem: Problem) -> Attempt:
    started = time.process_time()
    result = solve(problem.position, book=False)
    exact = problem.is_best(result.move) and result.score == max(problem.scores.values())
    return Attempt(exact, time.process_time() - started, result.nodes)


def peer_attempts(easy: list[Problem]) -> tuple[int, float]:
    """How many best moves GRhino finds, and its processor time."""
    before = os.times()
    with grhino(*SOLVING) as peer:
        best = sum(problem.is_best(peer(problem.position)) for problem in easy)
    after = os.times()
    user = after.children_user - before.children_user
    return best, user + after.children_system - before.children_system

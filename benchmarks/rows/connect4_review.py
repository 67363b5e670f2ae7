"""Reviews of club-level games of Connect Four, and `solve` on their positions, beside BitBully."""

import random
import time
from collections import Counter
from collections.abc import Iterator

from bitbully import BitBully

from benchmarks.connect4_peer import move_scores, result_of
from benchmarks.measurement import Measurement, Options
from engine import Position, new_game, search, solve
from engine.analysis import Analyst, Assessment, with_proofs_shared
from engine.catalogue import GAMES

GAMES_REVIEWED = 20
CLUB_LEVEL = 3
REVIEW_SECONDS = 3
SOLVE_SECONDS = 1
# One ply past the book. Changing a move at a time, for more nodes, led to these.
HARDEST = ("3216573262732", "3226173267532", "7216573262332", "4723417444771")


def measure(options: Options) -> Iterator[Measurement]:
    peer, counts = BitBully(), Counter[str]()
    games = [club_game(seed) for seed in range(GAMES_REVIEWED)]
    review_seconds, solve_seconds = [], []
    for positions in games:
        started = time.process_time()
        assessments = review(positions)
        review_seconds.append(time.process_time() - started)
        for position, found in zip(positions, assessments, strict=False):
            scores = move_scores(peer, position)
            counts.update(faults_of(found, scores))
            score, seconds = timed_solve(position)
            counts["wrong score"] += score != max(scores.values())
            solve_seconds.append(seconds)

    marked, lost = counts["lost"] - counts["unmarked"], counts["lost"]
    yield Measurement(
        "Moves that lose a win or a draw", f"{marked} of {lost} marked", "all", marked == lost
    )
    for work, fault in (
        (f"Marks on the other {len(solve_seconds) - lost} moves", "wrongly marked"),
        ("Suggested moves that lose a win or a draw", "bad advice"),
        (f"Wrong scores from solve, in {len(solve_seconds)} positions", "wrong score"),
    ):
        yield Measurement(work, str(counts[fault]), "none", not counts[fault])
    yield slowest(f"The slowest of {len(games)} reviews", review_seconds, REVIEW_SECONDS)
    yield slowest("The slowest solve in those games", solve_seconds, SOLVE_SECONDS)
    hardest = [timed_solve(new_game("connect4", moves))[1] for moves in HARDEST]
    yield slowest("The slowest solve of the hardest known", hardest, SOLVE_SECONDS)


def club_game(seed: int) -> list[Position]:
    rng, settings = random.Random(seed), GAMES["connect4"].levels[CLUB_LEVEL - 1].settings
    positions = [new_game("connect4")]
    while move := search(positions[-1], settings, seed=rng.getrandbits(31)).move:
        positions.append(positions[-1].play(move))
    return positions


def review(positions: list[Position]) -> list[Assessment]:
    analyst, moves = Analyst(), positions[-1].history
    found = [analyst.review(at, move) for at, move in zip(positions, moves, strict=False)]
    return list(filter(None, with_proofs_shared(found)))


def faults_of(found: Assessment, scores: dict[str, int]) -> Iterator[str]:
    best = result_of(max(scores.values()))
    if result_of(scores[found.move]) < best:
        yield "lost"
        if not found.judgement:
            yield "unmarked"
    elif found.judgement:
        yield "wrongly marked"
    if result_of(scores[found.better]) < best:
        yield "bad advice"


def timed_solve(position: Position) -> tuple[float, float]:
    started = time.process_time()
    return solve(position).score, time.process_time() - started


def slowest(work: str, seconds: list[float], most: float) -> Measurement:
    return Measurement(work, f"{max(seconds):.2f} s of CPU", f"under {most} s", max(seconds) < most)

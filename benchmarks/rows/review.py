"""How long a chess game of forty moves takes to review, in a running server."""

import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measurement import Measurement, Options
from engine import Position, new_game, search
from engine.analysis import Analyst
from engine.catalogue import GAMES
from tests.served_site import Visitor, served_site

PLIES = 80
TARGET_SECONDS = 15
PATIENCE_SECONDS = 300


def measure(options: Options) -> Iterator[Measurement]:
    positions = casual_game()
    moves = positions[-1].history
    started = time.process_time()
    marked = sum(
        bool(Analyst().review(*each).judgement) for each in zip(positions[:-1], moves, strict=True)
    )
    figure = f"{time.process_time() - started:.1f} s of CPU, {marked} moves marked"
    yield Measurement("40 moves of chess, the engine alone", figure)
    seconds = seconds_on_the_site(moves)
    target = f"{TARGET_SECONDS} s at most"
    work = "40 moves of chess, from the click to the last verdict"
    yield Measurement(work, f"{seconds:.1f} s", target, seconds <= TARGET_SECONDS)


def casual_game() -> list[Position]:
    """At level 2, whose many mistakes each need the review's second look."""
    rng, settings = random.Random(1), GAMES["chess"].levels[1].settings
    positions = [new_game("chess")]
    while len(positions) <= PLIES:
        move = search(positions[-1], settings, seed=rng.getrandbits(20)).move
        positions = [*positions, positions[-1].play(move)] if move else positions[:1]
    return positions


def seconds_on_the_site(moves: tuple[str, ...]) -> float:
    with tempfile.TemporaryDirectory() as folder, served_site(Path(folder)) as site:
        visitor = Visitor(site)
        game = visitor.post("/play/chess/", side="people")
        for revision, move in enumerate(moves, 1):
            visitor.post(f"{game}move/", move=move, revision=revision)
        started = time.perf_counter()
        page = site.url + visitor.post(f"{game}review/")
        while time.perf_counter() - started < PATIENCE_SECONDS:
            with visitor.opener.open(page) as answer:
                html = answer.read().decode()
            if 'data-state="done"' in html and f'data-plies="{PLIES}"' in html:
                break
            time.sleep(0.5)
        return time.perf_counter() - started

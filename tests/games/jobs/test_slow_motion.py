from itertools import product

import pytest

from engine import Stop, new_game, search
from games.jobs.search_job import Searched
from games.jobs.slow_motion import iterations_to_show, stage_snapshots


@pytest.mark.parametrize(
    ("shown", "iterations", "frames", "expected"),
    [
        (0, 4, 10, [1, 2, 3, 4]),
        (6, 8, 5, [7, 8]),
        (8, 8, 5, [8]),
        (0, 20, 5, [4, 8, 12, 16, 20]),
        (0, 4, 0, []),
    ],
)
def test_the_iterations_not_yet_seen_fill_the_time(shown, iterations, frames, expected):
    assert iterations_to_show(shown, iterations, frames) == expected


def test_slow_motion_never_goes_back_or_exceeds_its_frames():
    for shown, more, frames in product(range(12), range(1, 43), (1, 3, 10, 80)):
        iterations = iterations_to_show(shown, shown + more, frames)
        assert iterations == sorted(set(iterations))
        assert shown < iterations[0] <= iterations[-1] == shown + more
        assert len(iterations) <= frames


@pytest.mark.parametrize(
    ("game", "settings", "stages"),
    [
        ("othello", {"nodes": 1000}, 1),  # From the book.
        (
            "connect4",
            {"algorithm": "alphabeta", "depth": 12},
            1,
        ),  # Stopped with no iteration complete.
        ("tree", {"algorithm": "alphabeta", "techniques": ["deepening"]}, 10),
    ],
)
@pytest.mark.django_db
def test_slow_motion_ends_on_the_whole_search_with_no_iteration_or_with_forty(
    game, settings, stages
):
    stop = Stop()
    if "depth" in settings:
        stop.set()
    position = new_game(game, "[" * 40 + "1" + "]" * 40 if game == "tree" else None)
    result = search(position, trace=True, stop=stop, **settings)
    snapshots = stage_snapshots(Searched(result, 0, shortened=False), seconds=1)
    assert (len(snapshots), snapshots[-1]) == (stages, result.trace.snapshot())

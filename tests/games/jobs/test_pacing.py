from itertools import product

import pytest

from games.jobs.pacing import passes_to_show


@pytest.mark.parametrize(
    ("shown", "passes", "seconds", "expected"),
    [
        (0, 4, 1, [1, 2, 3, 4]),
        (6, 8, 0.5, [7, 8]),
        (8, 8, 0.5, [8]),
        (0, 20, 0.5, [4, 8, 12, 16, 20]),
        (0, 4, 0, []),
    ],
)
def test_the_passes_not_yet_seen_fill_the_time(shown, passes, seconds, expected):
    assert passes_to_show(shown, passes, seconds) == expected


def test_slow_motion_never_goes_back_or_exceeds_ten_frames_a_second():
    for shown, more, seconds in product(range(12), range(1, 43), (0.1, 0.35, 1, 8)):
        passes = passes_to_show(shown, shown + more, seconds)
        assert passes == sorted(set(passes))
        assert shown < passes[0] <= passes[-1] == shown + more
        assert len(passes) <= 10 * seconds

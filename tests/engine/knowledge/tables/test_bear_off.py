import random
import struct

import pytest

from engine import new_game, search
from engine.knowledge import files
from engine.rules.backgammon.position_id import write_id
from engine.trace.snapshot import Origin


def race(mine, theirs, dice=""):
    """Each side's checkers on its points 1, 2, 3 …; the rest are off."""
    sides = [(15 - sum(side), *side, *[0] * (25 - len(side))) for side in (mine, theirs)]
    return new_game("backgammon", f"{write_id(tuple(sides))} {dice}".strip())


def home_board(chance, checkers):
    points = [chance.randrange(6) for _ in range(checkers)]
    return [points.count(point) for point in range(6)]


def looked_up(position, **changes):
    return search(position, algorithm="expectiminimax", techniques=["endgames"], depth=1, **changes)


def plain(position, depth):
    return search(position, algorithm="expectiminimax", techniques=["star"], depth=depth)


# As GNU Backgammon's own one-sided table has them.
@pytest.mark.parametrize(
    ("number", "to_finish", "to_save_gammon"),
    [
        pytest.param(6, 1.250, 0, id="one on the six point"),
        pytest.param(14776, 6.360, 0, id="two on each point"),
        pytest.param(38760, 6.980, 1, id="all on the ace point"),
        pytest.param(54188, 10.074, 1.056, id="five on each high point"),
        pytest.param(54263, 12.266, 1.616, id="all on the six point"),
    ],
)
def test_the_mean_rolls_are_the_known_ones(number, to_finish, to_save_gammon):
    content = files.read("backgammon-endgames")
    rows = [struct.unpack_from("<32H", content, 64 * n) for n in (number, 54264 + number)]
    means = [sum(row) / 36**3 for row in rows]
    assert means == pytest.approx([to_finish, to_save_gammon], abs=0.001)


def test_one_checker_on_the_six_point_wins_with_27_rolls_of_36():
    assert looked_up(race([0, 0, 0, 0, 0, 1], [1])).score == pytest.approx(2 * 27 / 36 - 1)


def test_a_gammon_counts_twice_unless_the_loser_takes_a_checker_off_in_time():
    all_on_six = [0, 0, 0, 0, 0, 15]
    saved = 17 / 36  # Any six; 5-1 and 4-2; 2-2 and 3-3.
    assert looked_up(race([1], all_on_six)).score == pytest.approx(2)
    assert looked_up(race([1], [0, 0, 0, 0, 0, 14])).score == pytest.approx(1)
    assert looked_up(race(all_on_six, [1])).score == pytest.approx(-2 + saved)
    assert looked_up(race([3], all_on_six)).score == pytest.approx(2 - 5 / 6 * saved)


def test_short_races_have_the_value_that_a_search_to_the_end_gives():
    chance = random.Random(0)
    for _ in range(15):
        mine = home_board(chance, 2)
        position = race(mine, [chance.randint(1, 2)], chance.choice(("", "21", "43")))
        assert looked_up(position).score == pytest.approx(plain(position, 2).score)
        position = race([1, chance.randint(1, 3)], mine)
        assert looked_up(position).score == pytest.approx(plain(position, 5).score, abs=1e-4)


def test_each_stored_value_is_close_to_the_mean_of_the_best_plays_from_it():
    chance = random.Random(0)
    for _ in range(40):
        checkers = chance.randint(5, 15)
        parent = race(home_board(chance, checkers), home_board(chance, checkers), "21")
        child = looked_up(parent, trace=True).trace.root.children[0]
        # Not equal: the table's plays are for the fewest rolls, the search's for the most points.
        assert -child.score.value == pytest.approx(
            looked_up(parent.play(child.move)).score, abs=0.005
        )


def test_a_checker_outside_its_home_board_keeps_a_race_out_of_the_table():
    outside = [0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]
    for position in (race(outside, [3], "21"), race([3], outside, "21")):
        assert looked_up(position).origin is Origin.SEARCH


def test_a_table_move_says_that_it_is_one():
    result = search(race([2, 2, 2, 3, 3, 3], [0, 0, 0, 5, 5, 5], "42"), nodes=9_000, trace=True)
    assert (result.move, result.origin, result.depth) == ("4/off 2/off", Origin.TABLES, 1)
    chosen = [child for child in result.trace.root.children if child.move == result.move]
    assert "endgame table" in chosen[-1].note

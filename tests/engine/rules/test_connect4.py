import pytest

from engine import InvalidInput, new_game, perft
from tests.engine.reference import random_game

LINES = [
    [f"{'abcdefg'[column + step * across]}{row + step * up + 1}" for step in range(4)]
    for column in range(7)
    for row in range(6)
    for across, up in [(1, 0), (0, 1), (1, 1), (1, -1)]
    if column + 3 * across < 7 and 0 <= row + 3 * up < 6
]


def test_perft_matches_the_published_counts():
    counts = [7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572]
    assert [perft(new_game("connect4"), depth) for depth in range(1, 10)] == counts


def test_a_game_ends_exactly_when_one_of_the_69_lines_is_filled():
    assert len(LINES) == 69
    for seed in range(60):
        for position in random_game("connect4", seed):
            discs = position.pieces()
            won = [line for line in LINES if {discs.get(s) for s in line} in ({"X"}, {"O"})]
            if won:
                assert position.outcome() == (1 if discs[won[0][0]] == "X" else -1)
            else:
                assert position.outcome() == (0 if len(discs) == 42 else None)


def test_a_full_board_with_no_line_is_a_draw():
    position = new_game("connect4", "455714637617614767242476316455122212535333")
    assert (position.outcome(), position.ending()) == (0, "the board is full")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("448", "move 3: '8' is not a column"),
        ("40", "move 2: '0' is not a column"),
        ("4444444", "move 7: column 4 is full"),
        ("12121212", "move 8: .* the game is over"),
    ],
)
def test_a_bad_position_names_the_move_and_the_cause(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        new_game("connect4", text)


@pytest.mark.parametrize("text", ["4 4 5 3", "4,4,5,3", "\ufeff4453\r\n", "４４５３"])
def test_columns_are_read_as_people_type_them(text):
    assert new_game("connect4", text).text() == "4453"


def test_a_disc_lands_on_the_lowest_empty_cell():
    assert new_game("connect4", "44").route("4") == ("d3",)

from itertools import product

import pytest

from engine import IllegalMove, InvalidInput, new_game, perft


def reachable():
    seen, frontier = set(), [new_game("tictactoe")]
    while frontier:
        position = frontier.pop()
        if position.text() not in seen:
            seen.add(position.text())
            frontier += map(position.play, position.legal_moves())
    return seen


def test_perft_matches_the_published_counts():
    counts = [1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0]
    assert [perft(new_game("tictactoe"), depth) for depth in range(11)] == counts


def test_exactly_the_positions_that_can_arise_are_accepted():
    accepted = set()
    for cells in map("".join, product("XO.", repeat=9)):
        try:
            accepted.add(new_game("tictactoe", cells).text())
        except InvalidInput as error:
            assert "cannot arise" in str(error)  # noqa: PT017
    assert len(accepted) == 5478
    assert accepted == reachable()


@pytest.mark.parametrize("text", ["XOX/.O./X..", "xox.o.x..", " X O X\r\n. O .\r\nX . .\r\n"])
def test_the_top_row_comes_first_however_it_is_typed(text):
    pieces = {"a3": "X", "b3": "O", "c3": "X", "b2": "O", "a1": "X"}
    assert new_game("tictactoe", text).pieces() == pieces


@pytest.mark.parametrize(
    ("text", "cause"),
    [("XXX/OOO/...", "cannot arise"), ("XO", "not 2"), ("XO?......", "square 3"), (7, "text")],
)
def test_a_bad_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        new_game("tictactoe", text)


def test_a_taken_square_is_illegal_and_a_missing_one_is_malformed():
    position = new_game("tictactoe").play("B2")
    with pytest.raises(IllegalMove, match="b2 is taken"):
        position.play("b2")
    with pytest.raises(InvalidInput, match="not a square") as error:
        position.play("d4")
    assert not isinstance(error.value, IllegalMove)

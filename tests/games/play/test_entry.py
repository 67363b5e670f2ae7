"""Moves entered step by step, pasted positions and the board's orientation."""

import pytest

from engine.rules.checkers.squares import SQUARE_NUMBERS
from games.models import Game
from tests.games.playing import QUICK, Page

PEOPLE = (None, None)


def test_steps_are_drawn_and_nothing_is_stored(sit):
    table = sit("checkers", PEOPLE, "B:W6,7,14,15:B2")
    before = table.everything()
    page = table.page("entry", revision=table.game.revision, steps="e1-g3")
    assert 'aria-label="9, Black man"' in page.html
    assert table.everything() == before


@pytest.mark.parametrize("kind", ["connect4", "checkers", "othello", "chess", "backgammon"])
@pytest.mark.parametrize("steps", ["a", "-", "d4-d4", "z9-<b>", "e2-e4,e2-e4", "1-2-3", "\0-é"])
def test_steps_that_start_no_move_are_refused(sit, kind, steps):
    table = sit(kind, PEOPLE)
    page = table.page("entry", revision=table.game.revision, steps=steps)
    assert "steps" in page.refusal
    assert "<svg" not in page.html


def test_a_step_from_an_earlier_position_is_refused(sit):
    table = sit("checkers", PEOPLE)
    revision = table.game.revision
    table.play("11-15")
    assert "moved on" in table.page("entry", revision=revision).refusal


@pytest.mark.parametrize(
    ("kind", "flipped"),
    [("chess", True), ("checkers", True), ("othello", False), ("connect4", False)],
)
def test_the_second_player_sits_below_where_a_board_has_ends(sit, kind, flipped):
    assert sit(kind, (QUICK, None)).game.flipped == flipped


def test_flipping_lasts_and_leaves_a_search_running(sit):
    table = sit("chess", (QUICK, None))
    job = table.job
    table.post("flip")
    assert (table.page().attribute("board", "data-flipped"), table.job) == ("false", job)


def test_connect_four_cannot_be_turned_upside_down(sit):
    assert "cannot be flipped" in sit().post("flip").refusal


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    [
        ("tictactoe", "XXX/OOO/...", "cannot arise"),
        ("connect4", "1212121", "already over: four in a row"),
        ("chess", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "already over: stalemate"),
        ("othello", "</textarea>", "is not X, O or -"),
    ],
)
def test_a_pasted_position_is_refused_with_the_reason(signed_in, kind, text, reason):
    page = Page(signed_in.post(f"/play/{kind}/", {"side": "people", "position": text}).text)
    assert reason in page.html
    assert f"\n{text.replace('<', '&lt;').replace('>', '&gt;')}</textarea>" in page.html
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("kind", "start", "steps", "reason"),
    [
        ("chess", None, "e2-e5", "is not legal"),
        ("chess", "4r2k/8/8/8/8/8/4B3/4K3 w - - 0 1", "e2-d3", "check"),
        ("chess", None, "e7-e5", "That piece is Black’s, and it is White’s move."),
        ("chess", None, "a1-", "That piece has no legal move."),
        ("chess", "4r2k/8/8/8/8/8/P7/4K3 w - - 0 1", "a2-", "The king is in check"),
        ("checkers", "B:W18:B14,1", "{1}-{5}", "a capture is compulsory"),
        ("checkers", "B:W18:B14,1", "{1}-", "A capture is compulsory"),
        ("checkers", "B:W32:B14", "{14}-{9}", "only a king moves backwards"),
        ("checkers", "B:W32:B14", "{14}-nowhere", "on the dark squares"),
        ("backgammon", "4HPwATDgc/ABMA 51", "24-19", "point 19 is blocked"),
        ("backgammon", "4HPwATDgc/ABMA 51", "8-7,13-10", "does not fit the roll of 5-1"),
        ("backgammon", "4HPwATDgc/ABMA 51", "8-7,8-3,13-", "press Done"),
        ("backgammon", "4HPwATDgc/ABMA 51", "19-20", "That piece is Black’s"),
    ],
)
def test_an_illegal_drag_or_tap_is_refused_with_its_reason(sit, kind, start, steps, reason):
    squares = {number: name for name, number in SQUARE_NUMBERS.items()}
    table = sit(kind, (None, None), start)
    steps = steps.format(*map(squares.get, range(33)))
    assert reason in table.page("entry", revision=table.game.revision, steps=steps).refusal

"""Moves entered step by step, pasted positions and the board's orientation."""

import pytest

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
@pytest.mark.parametrize("steps", ["a", "-", "a1-a1", "z9-<b>", "e2-e4,e2-e4", "1-2-3", "\0-é"])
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

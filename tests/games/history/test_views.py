from dataclasses import replace

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.files.imports import import_records
from games.models import User
from tests.games.long_games import long_record, work_of
from tests.games.playing import Page
from tests.random_games import KINDS, random_position

pytestmark = pytest.mark.django_db


def listed(client, **query):
    return [entry.game for entry in client.get("/history/", query).context["entries"]]


def test_a_visitor_sees_their_own_games_the_latest_first(signed_in, user, logged_game):
    first, second = logged_game(user), logged_game(user)
    logged_game(User.create_guest())
    assert listed(signed_in) == [second, first]
    assert listed(Client()) == []


@pytest.mark.parametrize(
    ("human_side", "outcome", "result", "verdict"),
    [
        (0, 1, "won", "You won"),
        (1, -1, "won", "You won"),
        (0, -1, "lost", "You lost"),
        (1, 1, "lost", "You lost"),
        (0, 0, "drawn", "Draw"),
        (None, 0, "drawn", "Draw"),
        (None, 1, None, "Red won"),
        (None, -1, None, "Yellow won"),
        (0, None, "unfinished", "Your move"),
        (1, None, "unfinished", "Red to move"),
    ],
)
def test_a_result_is_worded_and_filtered_from_the_visitors_side(
    signed_in, user, logged_game, human_side, outcome, result, verdict
):
    game = logged_game(user, human_side=human_side, outcome=outcome)
    assert f"<strong>{verdict}</strong>" in signed_in.get("/history/").text
    for wanted in ("won", "lost", "drawn", "unfinished"):
        assert listed(signed_in, result=wanted) == ([game] if wanted == result else [])


def test_filters_combine(signed_in, user, logged_game):
    wanted = logged_game(user, "tictactoe", outcome=1)
    logged_game(user, "tictactoe", outcome=0)
    logged_game(user, "connect4", outcome=1)
    assert listed(signed_in, game="tictactoe", result="won") == [wanted]


def test_an_unknown_filter_is_named_as_text(signed_in):
    assert "no game called “&lt;b&gt;”" in signed_in.get("/history/", {"game": "<b>"}).text


def test_pages_hold_every_game_once_and_keep_the_filter(signed_in, user, logged_game):
    games = [logged_game(user) for _ in range(25)]
    assert listed(signed_in) + listed(signed_in, page=2) == games[::-1]
    assert "?game=connect4&amp;page=2" in signed_in.get("/history/?game=connect4").text


@pytest.mark.parametrize("page", ["0", "-1", "99", "last", "9" * 30])
def test_a_page_that_does_not_exist_gives_one_that_does(signed_in, user, logged_game, page):
    game = logged_game(user)
    assert listed(signed_in, page=page) == [game]


@pytest.mark.parametrize("url", ["/", "/history/", "/history/?q=club&opponent=3&since=2020-01-01"])
def test_more_games_take_no_more_queries(signed_in, user, logged_game, url):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            signed_in.get(url)
        return len(captured)

    logged_game(user)
    with_one = queries()
    for _ in range(30):
        logged_game(user, moves="4453")
    assert queries() == with_one


def test_a_search_finds_names_events_games_and_levels(signed_in, user, logged_game):
    played = logged_game(user)
    signed_in.post("/files/import/", {"text": '[White "Édith"]\n[Event "City Cup"]\n1. e4 *'})
    imported = user.games.get(kind="chess")
    for words, found in {
        "éDITH": [imported],
        "cup chess": [imported],
        "club": [played],
        "connect four": [played],
        "cup club": [],
        "%": [],
    }.items():
        assert listed(signed_in, q=words) == found, words


def test_games_are_filtered_by_opponent(signed_in, user, logged_game, sit):
    level_three, engines = logged_game(user), logged_game(user, human_side=None)
    people = sit(seats=(None, None)).game
    signed_in.post("/files/import/", {"text": "b2 a1"})
    for opponent, found in {
        "engine": [level_three],
        "3": [level_three],
        "2": [],
        "engines": [engines],
        "people": [people],
        "imported": [user.games.get(kind="tictactoe")],
    }.items():
        assert listed(signed_in, opponent=opponent) == found, opponent


def test_a_range_of_dates_includes_both_its_ends(signed_in, user, logged_game):
    game = logged_game(user)
    user.games.update(updated="2025-03-10T23:59:00Z")
    assert listed(signed_in, since="2025-03-10", until="2025-03-10") == [game]
    assert listed(signed_in, since="2025-03-11") == listed(signed_in, until="2025-03-09") == []
    assert "is not a date" in signed_in.get("/history/", {"since": "soon"}).text


@pytest.mark.parametrize("words", ["legal", "LÉGAL", "Le\u0301gal", "zofia", "reti", "ｒｅｔｉ"])
def test_a_search_ignores_accents_on_either_side(signed_in, user, words):
    text = '[White "Légal"]\n[Black "Żofia"]\n[Opening "Reti"]\n1. Nf3 *'
    signed_in.post("/files/import/", {"text": text})
    assert listed(signed_in, q=words) == listed(signed_in, q="Réti") == [user.games.get()]


def test_a_search_finds_a_resignation(signed_in, sit):
    table = sit()
    table.post("resign")
    assert listed(signed_in, q="resigned") == [table.game]


@pytest.mark.parametrize(
    ("kind", "moves", "counted"),
    [
        ("chess", ["e2e4"], "1 move ·"),
        ("chess", ["e2e4", "e7e5"], "1 move ·"),
        ("chess", ["f2f3", "e7e5", "g2g4", "d8h4"], "2 moves ·"),
        ("connect4", "4455667", "4 moves ·"),
        ("backgammon", ["31", "8/5 6/5", "61", "13/7 8/7", "64"], "1 move ·"),
    ],
)
def test_a_move_is_a_turn_of_each_side(signed_in, user, logged_game, kind, moves, counted):
    game = logged_game(user, kind, moves)
    assert f" {counted}" in Page(signed_in.get("/history/").text).text(f"about-{game.pk}")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("plies", [0, 1, 2, 3, 4, 1000])
def test_the_picture_is_of_the_last_position(signed_in, user, logged_game, kind, plies):
    last = random_position(kind, 1, plies)
    logged_game(user, kind, last.history)
    [entry] = signed_in.get("/history/").context["entries"]
    assert (entry.position.pieces(), entry.position.turn) == (last.pieces(), last.turn)


@pytest.mark.parametrize("url", ["/", "/history/", "/record/", "/admin/games/game/"])
def test_longer_games_take_a_list_no_more_work(signed_in, user, logged_game, url):
    User.objects.update(is_staff=True, is_superuser=True)

    def work(plies):
        user.games.all().delete()
        moves = long_record().moves[:plies]
        import_records(user, [replace(long_record(), moves=moves)])
        logged_game(user, "chess", moves), logged_game(user, "chess", moves, outcome=1)
        signed_in.get(url)
        return work_of(lambda: signed_in.get(url))[0]

    assert work(3000) < 1.05 * work(30)

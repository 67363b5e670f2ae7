import re
from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from engine.records import MAX_BYTES, read_games, write_games
from games.models import Game, User
from tests.games.files.reviewed import review
from tests.games.playing import Table
from tests.random_games import KINDS, random_record

pytestmark = pytest.mark.django_db

GOOD = '[White "Ann"]\n[Black "Bob"]\n1. e4 {Best by test} e5 1-0\n'
BAD = '[White "<i>Cy</i>"]\n1. e4 e5 2. Ke3 *\n'


def paste(client, text):
    return client.post("/files/import/", {"text": text}, follow=True)


def upload(client, data):
    return client.post("/files/import/", {"file": SimpleUploadedFile("x", data)}, follow=True)


def download(client, game, **query):
    return client.get(f"/files/games/{game.pk}/", query)


@pytest.mark.parametrize("kind", KINDS)
def test_games_are_imported_listed_replayed_and_exported(client, kind):
    records = (random_record(kind, 1), random_record(kind, 2, 4), random_record(kind, 3, 0))
    assert "3 games imported" in upload(client, write_games(records).encode()).text
    for game in Game.objects.all():
        assert Table(client, game.pk).page("replay", ply=game.plies).ply == game.plies
    assert read_games(client.get("/files/games/", {"game": kind}).text).records == records


def test_the_good_games_import_and_the_bad_are_listed(client):
    page = paste(client, GOOD + BAD).text
    assert "1 game imported. 1 could not be read" in page
    assert "&lt;i&gt;Cy" in page
    assert "White’s move 2: &#x27;Ke3&#x27; is not legal" in page
    assert Game.objects.get().names == ["Ann", "Bob"]


def test_a_mended_file_doubles_nothing(client):
    paste(client, GOOD + BAD)
    assert "1 was in your history already" in paste(client, GOOD + BAD.replace("e3", "e2")).text
    assert Game.objects.count() == 2


def test_many_games_are_stored_with_few_queries(signed_in):
    strings = list(map("".join, product("1234567", repeat=4)))[:2000]
    with CaptureQueriesContext(connection) as queries:
        signed_in.post("/files/import/", {"text": "\n".join(strings)})
    assert (Game.objects.count(), len(queries) < 100) == (2000, True)


@pytest.mark.parametrize(
    ("send", "data", "cause"),
    [
        (upload, b" " * (MAX_BYTES + 1), "limited to 5 MB"),
        (upload, b"4453\n" * 2001, "limited to 2,000 games"),
        (upload, b"", "file is empty"),
        (paste, " " * 2**21, "upload it as a file"),
        (paste, " ", "Choose a file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_says_why_and_leaves_nothing(client, send, data, cause):
    assert cause in send(client, data).text
    assert (Game.objects.count(), User.objects.count()) == (0, 0)


def test_another_site_cannot_import():
    assert paste(Client(enforce_csrf_checks=True), GOOD).status_code == 403


def test_names_and_comments_stay_text_in_pages_and_headers(client):
    name = r"<b>é\"; x=y"
    paste(client, f'[White "{name}"]\n[Event "{name}"]\n1. e4 {{<b>{name}}} *')
    game = Game.objects.get()
    for page in (client.get("/history/").text, Table(client, game.pk).page("replay", ply=1).html):
        assert "&lt;b&gt;é" in page
        assert "<b>é" not in page
    header = download(client, game)["Content-Disposition"]
    assert header == f'attachment; filename="chess-be-xy-black-{game.pk}.pgn"'


def test_a_game_past_an_unclaimed_draw_replays_at_every_move(client):
    paste(client, "1. " + "Nf3 Nf6 Ng1 Ng8 " * 2 + "e4 e5 0-1")
    table = Table(client, Game.objects.get().pk)
    assert [table.page("replay", ply=ply).ply for ply in range(11)] == list(range(11))
    assert "Black wins" in table.page("replay", ply=10).text("status")


def test_an_imported_game_is_not_played_on(client):
    paste(client, "4453")
    table = Table(client, Game.objects.get().pk)
    assert client.get(table.url("game")).url == table.url("replay")
    assert "stays as it was" in table.post("move", move="4", revision=0).refusal
    assert client.get("/").context["entries"] == []


def test_a_game_played_here_is_exported_with_its_players_and_its_resignation(sit, signed_in):
    table = sit()
    table.play("4")
    table.post("resign")
    [record] = read_games(download(signed_in, table.game).text).records
    assert (record.names, record.outcome) == (("ada", "advsearch, Alpha-beta, depth 4"), -1)
    assert record.tags["Termination"] == "Red resigned"
    assert download(signed_in, table.game, format="bare").text == "".join(table.game.moves) + "\n"


def test_a_chess_export_carries_the_reviews_marks(client):
    paste(client, "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 {Oops} 4. Qxf7# 1-0")
    game = Game.objects.get()
    review(game)
    text = " ".join(download(client, game).text.split())
    assert re.search(r"Nf6 \$4 \{Oops Blunder\. (\S+) was best\.\} \(3\.\.\. \1\) 4\. Qxf7#", text)


def test_only_the_owner_downloads(client, user, logged_game):
    assert download(client, logged_game(user)).status_code == 404
    assert client.get("/files/archive/").status_code == 404

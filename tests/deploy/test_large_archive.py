"""An account that is larger than any upload goes into a real site, through the example's nginx."""

from io import BytesIO
from urllib.error import HTTPError
from urllib.request import Request
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from engine import new_game, search
from games.play.search_record import SearchRecord
from tests.deploy.test_nginx import Browser, behind, nginx  # noqa: F401
from tests.games.files.test_volumes import add_copies, links_in

pytestmark = [pytest.mark.slow, pytest.mark.django_db]

GAMES, SEARCHES, LIMIT = 420, 40, 64 * 2**20


def long_game(user):
    position, records = new_game("chess"), {}
    for ply in range(SEARCHES):
        result = search(position, nodes=20_000, trace=5000, seed=1, evaluation="handwritten")
        records[ply] = SearchRecord.of(result, "Level 3").as_json()
        position = position.play(result.move)
    moves = list(position.history)
    game = user.games.create(kind="chess", start=position.start, moves=moves, seats=[None, None])
    for index, record in records.items():
        game.engine_moves.create(index=index, record=record)
    return game


def upload(browser, file):
    (token,) = (cookie.value for cookie in browser.jar if "csrftoken" in cookie.name)
    form = {"csrfmiddlewaretoken": token, "file": ContentFile(file, "all.zip")}
    headers = {"Content-Type": MULTIPART_CONTENT, "Origin": browser.nginx.url}
    url = f"{browser.nginx.url}/files/import/"
    with browser.opener.open(Request(url, encode_multipart(BOUNDARY, form), headers)) as answer:
        return answer.read().decode()


def test_an_account_larger_than_the_limit_goes_in_and_comes_out(nginx, behind, signed_in, user):  # noqa: F811
    add_copies(long_game(user), GAMES - 1)
    browser = Browser(nginx)
    browser.open("/files/import/")
    for link in links_in(signed_in.get("/files/archive/").text):
        file = signed_in.get(link).content
        while "data-unfinished" in (page := upload(browser, file)):
            pass
        assert "was imported" in page
    assert behind.query("SELECT count(*) FROM games_enginemove") == [(GAMES * SEARCHES,)]

    links = links_in(browser.open("/files/archive/")[1])
    files = [browser.opener.open(nginx.url + link).read() for link in links]
    assert max(map(len, files)) < LIMIT < sum(map(len, files))
    assert sum(ZipFile(BytesIO(each)).read("games.jsonl").count(b"\n") for each in files) == GAMES
    with pytest.raises(HTTPError, match="413"):
        browser.open("/files/import/", {}, **{"Content-Length": str(LIMIT + 1)})

"""Archives that are too large for one upload."""

import re
from io import BytesIO
from itertools import count
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.test import Client

from games.difficulty import save_difficulty, saved_difficulty
from games.files.archive import reader
from games.models import EngineMove, Game
from games.training.weights.store import save_weight_set
from tests.games.files.test_archive import contents, newcomer, upload
from tests.games.playing import QUICK

pytestmark = pytest.mark.django_db

LIMIT = 100_000


def add_copies(game, copies):
    searches = list(game.engine_moves.all())
    for _ in range(copies):
        game.pk, game.seed = None, game.seed + 1
        game.save()
        for search in searches:
            search.pk, search.game = None, game
        EngineMove.objects.bulk_create(searches)


def links_in(page):
    return re.findall(r'href="(/files/archive/\d[^"]+)"', page)


@pytest.fixture
def links(sit, signed_in, user, settings):
    settings.IMPORT_MAX_BYTES = LIMIT
    table = sit()
    table.play("4", "3", "1")
    add_copies(table.game, 14)
    save_difficulty(user, "connect4", QUICK.weighted(save_weight_set(user, "connect4", "Mine", {})))
    return links_in(signed_in.get("/files/archive/").text)


def test_each_file_is_within_the_limit_and_together_they_hold_everything(links, signed_in, user):
    files, client = [signed_in.get(link).content for link in links], Client()
    assert len(files) > 2
    for number, file in reversed(list(enumerate(files, 1))):
        assert len(file) < sum(each.file_size for each in ZipFile(BytesIO(file)).infolist()) < LIMIT
        assert f"File {number} of {len(files)} was imported." in upload(client, file).text
    ours, theirs = (sorted(contents(owner)["games"], key=str) for owner in (user, newcomer()))
    assert ours == theirs
    assert saved_difficulty(newcomer(), "connect4").source.pk == newcomer().weight_sets.get().pk


def test_deleting_a_game_between_two_downloads_leaves_no_other_out(links, signed_in, user):
    client = Client()
    upload(client, signed_in.get(links[0]).content)
    user.games.earliest("pk").delete()
    for link in links[1:]:
        upload(client, signed_in.get(link).content)
    assert newcomer().games.count() == 15


def test_a_file_that_has_outgrown_the_limit_leads_to_a_new_list(links, signed_in, user):
    add_copies(user.games.latest("pk"), 10)
    answer = signed_in.get(links[-1], follow=True)
    assert "outgrown" in answer.text
    assert len(links_in(answer.text)) > len(links)


def test_a_link_to_a_file_gives_nobody_else_its_games(links):
    assert Client().get(links[0]).status_code == 404


def test_an_import_that_has_had_its_minute_goes_on_when_sent_again(links, signed_in, monkeypatch):
    file, client = signed_in.get(links[0]).content, Client()
    with monkeypatch.context() as patch:
        patch.setattr(reader, "time", SimpleNamespace(thread_time=count(step=25).__next__))
        assert "data-unfinished" in upload(client, file).text
        assert "data-unfinished" not in upload(client, file).text  # It got no further.
    assert Game.objects.filter(owner=newcomer()).count() == 1
    assert upload(client, file).context["restored"].faults == []
    assert newcomer().games.count() == len(ZipFile(BytesIO(file)).read("games.jsonl").splitlines())

import pytest
from django.test import Client

from engine.catalogue import GAMES
from games.difficulty import saved_difficulty
from games.models import User

pytestmark = pytest.mark.django_db

CUSTOM = {"level": "custom", "algorithm": "minimax", "depth": "20", "seconds": "0.5"}


def test_difficulty_is_saved_per_visitor_and_game(signed_in, user):
    signed_in.post("/difficulty/connect4/", {"level": "5"})
    Client().post("/difficulty/connect4/", {"level": "1"})
    assert saved_difficulty(user, "connect4").level == 5
    assert saved_difficulty(User.objects.get(is_guest=True), "connect4").level == 1
    assert saved_difficulty(user, "tictactoe").level == GAMES["tictactoe"].default_level


def test_custom_settings_are_saved_and_shown_again(signed_in, user):
    signed_in.post("/difficulty/connect4/", CUSTOM)
    settings = saved_difficulty(user, "connect4").settings
    assert (settings.algorithm, settings.depth, settings.seconds) == ("minimax", 20, 0.5)
    page = signed_in.get("/difficulty/connect4/").text
    assert 'value="minimax" selected' in page
    assert 'name="depth" value="20"' in page


def test_a_refused_setting_changes_nothing(signed_in, user):
    signed_in.post("/difficulty/connect4/", {"level": "4"})
    answer = signed_in.post("/difficulty/connect4/", CUSTOM | {"seconds": "nan"})
    assert "Time must be a number of seconds" in answer.text
    assert saved_difficulty(user, "connect4").level == 4


@pytest.mark.parametrize("kind", ["go", "tree"])
def test_only_playable_games_have_a_difficulty(client, kind):
    assert client.get(f"/difficulty/{kind}/").status_code == 404


def test_the_trickster_is_expectimax_on_a_node_budget(signed_in, user):
    signed_in.post("/difficulty/tictactoe/", {"level": "trickster"})
    saved = saved_difficulty(user, "tictactoe")
    assert (saved.name, saved.settings.algorithm) == ("Trickster", "expectimax")
    assert saved.settings.nodes

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from engine import new_game
from games.classes.members import make_class
from games.housekeeping import expire
from games.lab.links import explorer_url
from games.models import Classroom, Game, LongPosition, User

pytestmark = pytest.mark.django_db

YEAR = 365


def start_a_game(client):
    return client.post("/play/connect4/start/").url


def test_a_guest_goes_with_their_games_once_their_cookie_has_run_out(client, wait):
    game = start_a_game(client)
    wait(89)
    assert set(expire().values()) == {0}
    assert Game.objects.get().get_absolute_url() == game
    wait(2)
    assert {what: n for what, n in expire().items() if n} == {"guests": 1, "sessions": 1}
    assert [model.objects.count() for model in (User, Game, Session)] == [0, 0, 0]


def test_a_class_goes_with_the_guest_who_was_its_last_member(user, wait):
    kept = make_class(user, "Search")
    make_class(User.create_guest(), "A copy")
    wait(91)
    assert expire()["guests"] == 1
    assert Classroom.objects.get() == kept


def test_a_guest_who_keeps_coming_back_keeps_even_their_oldest_game(client, wait):
    oldest = start_a_game(client)
    start_a_game(Client())
    for _ in range(3):
        wait(80)
        expire()
        start_a_game(client)
    assert client.get(oldest).status_code == 200
    assert User.objects.count() == 1


def test_guest_games_that_a_user_left_with_the_browser_last_as_long_as_it_is_used(
    client, user, wait
):
    game = start_a_game(client)
    wait(80)
    client.post("/accounts/sign-in/", {"username": "ada", "password": "correct horse"})
    wait(80)
    expire()
    client.post("/accounts/sign-out/")
    assert client.get(game).status_code == 200


@pytest.mark.parametrize("is_active", [True, False])
def test_nothing_of_a_users_ever_expires(signed_in, user, wait, is_active):
    start_a_game(signed_in)
    User.objects.update(is_active=is_active)
    wait(50 * YEAR)
    assert expire()["guests"] == 0
    assert Game.objects.get().owner == user


def test_with_the_wrong_secret_key_no_guest_is_taken_for_lost(client, wait, settings):
    for _ in range(2):
        start_a_game(client)
        wait(80)
    settings.SECRET_KEY = "another"
    expire()
    assert Game.objects.count() == 2


def test_a_long_link_lasts_three_years_from_when_it_was_last_opened(client, wait):
    opened, forgotten = (
        explorer_url(new_game("tree", str(list(range(leaves))))) for leaves in (400, 401)
    )
    wait(3 * YEAR - 1)
    assert expire()["lab positions"] == 0
    assert client.get(opened).status_code == 200
    wait(3 * YEAR - 1)
    expire()
    assert LongPosition.objects.count() == 1
    assert client.get(opened).status_code == 200
    assert "not on this server" in client.get(forgotten).text


def test_wrong_passwords_are_forgotten_only_once_they_no_longer_count(client, wait, capsys):
    client.post("/accounts/sign-in/", {"username": "ada", "password": "wrong"})
    assert expire()["records of wrong passwords"] == 0
    wait(1)
    call_command("expire")
    assert "records of wrong passwords 1." in capsys.readouterr().out
    assert not AccessAttempt.objects.exists()

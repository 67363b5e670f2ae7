import pytest
from django.db import IntegrityError

from games.accounts.visitors import owner_of_session
from games.models import User

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("url", ["/", "/history/", "/difficulty/connect4/", "/accounts/sign-up/"])
def test_looking_at_a_page_makes_no_guest(client, url):
    assert client.get(url).status_code == 200
    assert not User.objects.exists()


def test_a_browser_gets_one_guest_however_much_it_saves(client):
    client.post("/difficulty/connect4/", {"level": "1"})
    client.post("/difficulty/tictactoe/", {"level": "2"})
    assert User.objects.get().difficulties.count() == 2


def test_a_guest_cannot_be_signed_in_to_even_with_a_password(client, guest):
    guest.set_password("correct horse")
    guest.save()
    client.post("/accounts/sign-in/", {"username": guest.username, "password": "correct horse"})
    assert "_auth_user_id" not in client.session


def test_the_database_refuses_an_active_guest(guest):
    with pytest.raises(IntegrityError):
        User.objects.update(is_active=True)


def test_nobody_can_sign_up_under_a_name_like_a_guests(client):
    name = User.create_guest().username[:-1]
    form = {"username": name, "password1": "correct horse", "password2": "correct horse"}
    assert "Enter a valid username" in client.post("/accounts/sign-up/", form).text


def test_a_session_key_leads_to_its_guest(client, guest):
    assert owner_of_session(client.session.session_key) == guest


@pytest.mark.parametrize("key", [None, "", "x" * 32])
def test_an_unknown_session_key_leads_to_nobody(guest, key):
    assert owner_of_session(key) is None


def test_a_session_key_leads_to_its_user_until_they_sign_out(signed_in, user):
    key = signed_in.session.session_key
    assert owner_of_session(key) == user
    signed_in.post("/accounts/sign-out/")
    assert owner_of_session(key) is None


def test_a_session_key_leads_to_nobody_after_a_change_of_password(signed_in, user):
    user.set_password("battery staple")
    user.save()
    assert owner_of_session(signed_in.session.session_key) is None

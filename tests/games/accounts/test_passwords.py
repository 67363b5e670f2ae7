import re

import pytest
from django.core.management import call_command
from django.test import Client

from games.models import User
from tests.access.belongings import browser_of

pytestmark = pytest.mark.django_db

NEW_PASSWORD = {"new_password1": "battery staple", "new_password2": "battery staple"}


def signs_in(password):
    form = {"username": "ada", "password": password}
    return Client().post("/accounts/sign-in/", form).status_code == 302


@pytest.fixture
def reset_link(client, user, settings, mailoutbox):
    settings.SENDS_MAIL = True
    client.post("/accounts/reset/", {"email": "ada@example.org"})
    (mail,) = mailoutbox
    return re.search(r"http://testserver(\S+)", mail.body)[1]


def test_changing_the_password_keeps_this_browser_signed_in(signed_in):
    form = NEW_PASSWORD | {"old_password": "correct horse"}
    assert "is changed" in signed_in.post("/accounts/password/", form, follow=True).text
    assert signed_in.get("/accounts/").status_code == 200
    assert signs_in("battery staple")
    assert not signs_in("correct horse")


def test_a_mailed_link_resets_the_password_once(client, reset_link):
    client.post(client.get(reset_link).url, NEW_PASSWORD)
    assert signs_in("battery staple")
    assert "has been used" in Client().get(reset_link).text


def test_a_reset_lifts_the_lock(client, reset_link):
    for _ in range(5):
        signs_in("wrong")
    client.post(client.get(reset_link).url, NEW_PASSWORD)
    assert signs_in("battery staple")


def test_a_reset_signs_nobody_in(client, reset_link):
    client.post(client.get(reset_link).url, NEW_PASSWORD)
    assert client.get("/accounts/").status_code == 302


def reset_in_the_admin(user, monkeypatch):
    form = {"password1": "battery staple", "password2": "battery staple"}
    administrator = browser_of(User.objects.create_superuser("root"))
    administrator.post(f"/admin/games/user/{user.pk}/password/", form)


def reset_on_the_command_line(user, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: "battery staple")
    call_command("changepassword", user.username)


@pytest.mark.parametrize("reset", [reset_in_the_admin, reset_on_the_command_line])
def test_an_administrators_reset_lifts_that_users_lock_and_no_other(user, monkeypatch, reset):
    guess = {"username": "grace", "password": "wrong"}
    for _ in range(5):
        signs_in("wrong")
        Client().post("/accounts/sign-in/", guess)
    assert not signs_in("correct horse")
    reset(user, monkeypatch)
    assert signs_in("battery staple")
    assert Client().post("/accounts/sign-in/", guess).status_code == 429


def test_saving_a_user_with_the_same_password_lifts_no_lock(user):
    for _ in range(5):
        signs_in("wrong")
    user.save()
    assert not signs_in("correct horse")


def test_an_unknown_address_gets_the_same_answer_and_no_mail(client, settings, mailoutbox):
    settings.SENDS_MAIL = True
    answer = client.post("/accounts/reset/", {"email": "nobody@example.org"}, follow=True)
    assert "Check your mail" in answer.text
    assert mailoutbox == []


def test_without_mail_the_page_points_to_the_administrator(client, user, mailoutbox):
    assert "Ask its administrator" in client.get("/accounts/reset/").text
    client.post("/accounts/reset/", {"email": "ada@example.org"})
    assert mailoutbox == []

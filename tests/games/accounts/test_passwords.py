import re

import pytest
from django.test import Client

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


def test_an_unknown_address_gets_the_same_answer_and_no_mail(client, settings, mailoutbox):
    settings.SENDS_MAIL = True
    answer = client.post("/accounts/reset/", {"email": "nobody@example.org"}, follow=True)
    assert "Check your mail" in answer.text
    assert mailoutbox == []


def test_without_mail_the_page_points_to_the_administrator(client, user, mailoutbox):
    assert "Ask its administrator" in client.get("/accounts/reset/").text
    client.post("/accounts/reset/", {"email": "ada@example.org"})
    assert mailoutbox == []

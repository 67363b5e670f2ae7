import re

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from games.models import Game, Share, User

pytestmark = pytest.mark.django_db

ADA = {"username": "ada", "password": "correct horse"}


@pytest.fixture
def root():
    return User.objects.create_superuser("root", password="battery staple")


@pytest.fixture
def admin(root):
    client = Client()
    client.force_login(root, "django.contrib.auth.backends.ModelBackend")
    return client


def act(admin, model, action, row, **more):
    form = {"action": action, "_selected_action": row.pk} | more
    return admin.post(f"/admin/games/{model}/", form)


def test_the_only_way_in_is_the_sites_own_sign_in_page(client, root):
    form = {"username": "root", "password": "battery staple"}
    assert client.post("/admin/login/", form).url == "/accounts/sign-in/?next=%2Fadmin%2F"
    assert "_auth_user_id" not in client.session
    sign_in, _ = client.get("/admin/games/game/", follow=True).redirect_chain[-1]
    assert client.post(sign_in, form).url == "/admin/games/game/"


def test_every_page_uses_only_what_the_content_security_policy_allows(admin, user, logged_game):
    game, guest = logged_game(user, moves="44", outcome=-1), User.create_guest()
    rows = [f"game/{game.pk}", f"user/{user.pk}", f"user/{guest.pk}"]
    pages = [f"{row}/{page}/" for row in rows for page in ("change", "delete", "history")]
    pages += ["", "game/", f"game/?owner={user.pk}&kind=connect4&q=ada", "user/", "user/add/"]
    for page in [*pages, f"user/{user.pk}/password/"]:
        answer = admin.get(f"/admin/games/{page}")
        assert answer.status_code == 200, page
        assert not re.search(r"<style| style=|<script(?![^>]* src=)| on\w+=", answer.text), page
        assert all(map(finders.find, re.findall(r'"/static/([^"]+\.\w+)"', answer.text))), page


def test_a_game_can_be_read_and_deleted_but_not_edited_or_added(admin, user, logged_game):
    game = logged_game(user, moves="45")
    before, page = list(Game.objects.values()), f"/admin/games/game/{game.pk}"
    assert "4, 5" in admin.get(f"{page}/change/").text
    assert admin.post(f"{page}/change/", {"moves": "[]", "owner": 1}).status_code == 403
    assert admin.post("/admin/games/game/add/").status_code == 403
    assert list(Game.objects.values()) == before
    admin.post(f"{page}/delete/", {"post": "yes"})
    assert not Game.objects.exists()


def test_a_shared_link_is_revoked_without_being_shown(admin, user, logged_game):
    share = Share.objects.create(game=logged_game(user))
    assert share.token not in admin.get(f"/admin/games/game/{share.game_id}/change/").text
    act(admin, "game", "revoke_links", share.game)
    assert Client().get(share.get_absolute_url()).status_code == 404


def test_deleting_a_user_says_what_goes_and_takes_only_theirs(admin, root, user, logged_game):
    logged_game(user), logged_game(user), logged_game(root)
    assert "Games: 2" in act(admin, "user", "delete_selected", user).text
    act(admin, "user", "delete_selected", user, post="yes")
    assert Game.objects.get().owner == root


def test_a_guest_cannot_be_made_able_to_sign_in(admin):
    page = f"/admin/games/user/{User.create_guest().pk}"
    assert admin.post(f"{page}/change/", {"username": "x", "is_active": "on"}).status_code == 403
    assert admin.post(f"{page}/password/").status_code == 403


def test_one_box_makes_an_administrator_and_another_suspends_an_account(admin, signed_in, user):
    page = f"/admin/games/user/{user.pk}/change/"
    admin.post(page, {"username": "ada", "is_active": "on", "is_superuser": "on"})
    assert signed_in.get("/admin/").status_code == 200
    admin.post(page, {"username": "ada", "is_active": "on"})
    assert signed_in.get("/admin/", follow=True).status_code == 403
    admin.post(page, {"username": "ada"})
    assert signed_in.get("/accounts/").status_code == 302


def test_an_administrator_cannot_shut_themselves_out(admin, root):
    assert admin.post(f"/admin/games/user/{root.pk}/change/", {"username": "root"}).url
    assert admin.get("/admin/").status_code == 200


def test_an_administrator_lifts_a_lock(admin, client, user):
    for _ in range(5):
        client.post("/accounts/sign-in/", ADA | {"password": "wrong"})
    assert client.post("/accounts/sign-in/", ADA).status_code == 429
    act(admin, "user", "lift_locks", user)
    assert client.post("/accounts/sign-in/", ADA).status_code == 302

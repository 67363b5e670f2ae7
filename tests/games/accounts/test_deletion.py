from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test import Client
from django.utils.html import strip_tags

from games.accounts import deletion
from games.accounts.belongings import COUNTED
from games.accounts.deletion import delete_accounts
from games.models import Attempt, Game, Job, User
from games.models.job import visitor_of
from tests.access.belongings import MARK, PASSWORD, browser_of
from tests.access.conftest import no_workers, users  # noqa: F401

pytestmark = pytest.mark.django_db

NO_ADMINISTRATOR = "would be left with no administrator"


@pytest.fixture
def owner(request):
    """A user with one of everything."""
    owner = request.getfixturevalue("users").owner
    Attempt.objects.create(owner=owner, url="/lab/practice/exercise/", title=MARK)
    return owner


@pytest.fixture
def root():
    return User.objects.create_superuser("root", password=PASSWORD)


def tables_that_hold(text):
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            if text in str(cursor.fetchall()).lower():
                yield table


def by_their_own_page(user, administrator):
    return browser_of(user).post("/accounts/delete/", {"password": PASSWORD})


def by_the_admins_page(user, administrator):
    return browser_of(administrator).post(f"/admin/games/user/{user.pk}/delete/", {"post": "yes"})


def by_the_admins_list(user, administrator):
    form = {"action": "delete_selected", "_selected_action": user.pk, "post": "yes"}
    return browser_of(administrator).post("/admin/games/user/", form)


ROUTES = [by_their_own_page, by_the_admins_page, by_the_admins_list]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("route", ROUTES)
def test_others_can_write_while_a_large_account_is_deleted(route, root, monkeypatch):
    user = User.objects.create_user("ann", password=PASSWORD)
    Game.objects.bulk_create(Game(owner=user, kind="chess", seats=[None, None]) for _ in range(7))
    pauses = []

    def pause(seconds):
        pauses.append((Game.objects.count(), connection.in_atomic_block))

    monkeypatch.setattr(deletion, "GAMES_AT_ONCE", 3)
    monkeypatch.setattr(deletion, "time", SimpleNamespace(sleep=pause))
    route(user, root)
    assert pauses == [(4, False), (1, False)]
    assert (list(User.objects.all()), Game.objects.count()) == ([root], 0)


def test_the_last_administrator_keeps_their_games_when_refused(root):
    Game.objects.create(owner=root, kind="connect4", seats=[None, None])
    with pytest.raises(PermissionDenied):
        delete_accounts([root])
    root.refresh_from_db()
    assert (root.is_superuser, root.games.count()) == (True, 1)


def test_the_page_names_all_that_will_go_and_offers_the_archive(owner):
    page = browser_of(owner).get("/accounts/delete/").text
    sets = owner.weight_sets.count()
    for part in (
        *(f"the account {MARK}", "email address", "1 game, with any traces, reviews and shared"),
        *(f"{sets} weight set", "1 training run", "1 match", "1 exercise", "the difficulty"),
    ):
        assert part in strip_tags(page)
    assert 'href="/files/archive/"' in page


def test_there_is_a_name_for_every_kind_of_row_that_a_user_owns():
    relations = {each.accessor_name for each in User._meta.related_objects}
    anothers = "as_friend"  # The friend's copies of their games together.
    among_memberships = "imported_classes"
    assert relations == {*COUNTED, "difficulties", "logentry_set", anothers, among_memberships}


@pytest.mark.parametrize("delete", ROUTES)
def test_no_table_holds_a_deleted_accounts_name_or_address(owner, root, delete):
    administrator, elsewhere = browser_of(root), browser_of(owner)
    form = {"username": MARK, "email": owner.email, "is_active": "on"}
    administrator.post(f"/admin/games/user/{owner.pk}/change/", form)
    for typed in (MARK, MARK.title(), owner.email):
        guess = {"username": typed, "password": "wrong"}
        Client().post("/accounts/sign-in/", guess, REMOTE_ADDR="203.0.113.9")
    Job.objects.create(kind=Job.Kind.LAB, visitor=visitor_of(owner.pk))
    assert {"django_admin_log", "axes_accessattempt"} < set(tables_that_hold(MARK))

    assert delete(owner, root).status_code == 302
    for text in (MARK, "203.0.113.9", f"'{visitor_of(owner.pk)}'"):
        assert list(tables_that_hold(text)) == [], text
    signed_in = {each.get_decoded().get("_auth_user_id") for each in Session.objects.all()}
    assert signed_in == {str(root.pk)}
    assert elsewhere.get("/accounts/").status_code == 302


def test_the_admins_log_keeps_what_it_says_of_others(user, root):
    other = User.objects.create_user("grace")
    browser_of(root).post(f"/admin/games/user/{other.pk}/change/", {"username": "grace"})
    by_the_admins_page(user, root)
    assert [entry.object_repr for entry in root.logentry_set.all()] == ["grace"]


@pytest.mark.parametrize("delete", ROUTES)
@pytest.mark.parametrize(
    "other", [{"is_active": False, "password": PASSWORD}, {"password": None}], ids=str
)
def test_the_last_administrator_who_can_sign_in_cannot_be_deleted(root, delete, other):
    User.objects.create_superuser("grace", **other)
    page = delete(root, root).text
    assert NO_ADMINISTRATOR in page or "only administrator" in page
    assert User.objects.filter(pk=root.pk).exists()


@pytest.mark.parametrize("delete", ROUTES)
def test_one_of_two_administrators_can_go(root, delete):
    other = User.objects.create_superuser("grace", password=PASSWORD)
    assert delete(root, root).status_code == 302
    assert User.objects.get() == other


def test_all_the_administrators_cannot_be_deleted_together(root, user):
    User.objects.create_superuser("grace", password=PASSWORD)
    everyone = list(User.objects.values_list("pk", flat=True))
    form = {"action": "delete_selected", "_selected_action": everyone, "post": "yes"}
    assert NO_ADMINISTRATOR in browser_of(root).post("/admin/games/user/", form).text
    assert User.objects.count() == 3


def test_a_deletion_is_undone_if_the_other_administrator_has_just_gone(root):
    with pytest.raises(PermissionDenied, match=NO_ADMINISTRATOR):
        delete_accounts([root])
    assert User.objects.get() == root


def test_the_last_administrator_cannot_give_up_their_password(root):
    form = {"usable_password": "false", "unset-password": "yes"}
    answer = browser_of(root).post(f"/admin/games/user/{root.pk}/password/", form)
    assert NO_ADMINISTRATOR in answer.text
    assert User.objects.get().check_password(PASSWORD)

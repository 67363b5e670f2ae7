"""Every page, as its owner and as each kind of stranger.

A route with a `pk` must prove private, and one in the admin must prove closed. Any other fails
here until it is named below.
"""

from contextlib import contextmanager
from io import BytesIO
from itertools import product
from urllib.parse import urlencode
from zipfile import ZipFile, is_zipfile

import pytest
from django.db import transaction
from django.test import Client

from games.models import Share, User
from games.play.actions import start_game
from tests.access.belongings import KIND, MARK, browser_of, everything_stored, strangers
from tests.access.routes import page_routes
from tests.games.playing import QUICK

# Anyone may ask for these. Each shows and changes only what is the asker's own.
PUBLIC = {
    *("home", "healthz", "record", "history:list", "difficulty:edit", "play:new", "play:start"),
    *("accounts:sign_up", "accounts:sign_in", "accounts:sign_out"),
    *("accounts:reset", "accounts:reset_sent", "accounts:reset_confirm"),
    *("classes:index", "editor:edit", "lab:edit", "lab:embed"),
    *("analysis:index", "analysis:board", "analysis:file", "analysis:paste", "analysis:play-on"),
    *("files:import", "files:listed", "files:archive", "files:volume"),
    *("lab:home", "lab:explorer", "lab:order", "lab:why-not", "lab:compare", "lab:tree"),
    *("lab:practice", "lab:exercise", "lab:sheet", "lab:export", "lab:lessons", "lab:lesson"),
    *("training:home", "training:run-new", "training:arena", "training:arena-new"),
    *("training:weight-sets", "training:weight-set-new", "training:weight-set-terms"),
}
SIGNED_IN = {
    *("accounts:account", "accounts:adopt", "accounts:delete"),
    *("accounts:change_email", "accounts:change_password"),
}
BY_TOKEN = {"review:shared", "review:shared-progress"}
INVITING = {"invitations:open", "classes:join"}  # See the tests of games/play and games/classes.

ROUTES = page_routes()
BY_ID = [route for route in ROUTES if "pk" in route.parameters]
OF_CLASSES = [route for route in BY_ID if route.name.startswith("classes:")]  # See test_classes.py.
PRIVATE = [route for route in BY_ID if route not in OF_CLASSES]
ADMIN = [route for route in ROUTES if route.name.startswith("admin:")]
METHODS = ("get", "post")
NO_SUCH_ROW = 10**6

# What would make each view act, if it let the sender in.
FORM = {
    "revision": 1,
    "move": "4",
    "pace": "3.0",
    "search_view": "none",
    "side0-level": "2",
    "name": "Mine now",
}


def named(names):
    return [route for route in ROUTES if route.name in names]


def ask(client, method, path, data=FORM, **options):
    return getattr(client, method)(path, data if method == "post" else None, **options)


def shown(answer):
    content = answer.content
    if is_zipfile(BytesIO(content)):
        with ZipFile(BytesIO(content)) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    return f"{answer.headers} {content.decode()}"


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def test_every_route_is_declared_open_or_is_tested_for_being_closed():
    others = [route for route in ROUTES if route not in BY_ID + ADMIN]
    assert sorted(route.name for route in others) == sorted(
        PUBLIC | SIGNED_IN | BY_TOKEN | INVITING
    )
    # An id under another name would slip past the test of private routes.
    parameters = {name for route in others for name in route.parameters}
    volume = {"number", "count", "start_part", "start_pk", "end_part", "end_pk"}  # Of one's own.
    assert parameters == {"kind", "slug", "uidb64", "token"} | volume


def test_a_private_route_serves_its_owner(owned):
    owner, refused = browser_of(owned.owner), []
    for route in PRIVATE:
        statuses = set()
        for method in METHODS:
            with undone():
                statuses.add(ask(owner, method, owned.path(route)).status_code)
        if not statuses - {405} or statuses - {200, 302, 405}:
            refused.append((str(route), statuses))
    assert refused == []


def test_to_anyone_else_a_private_row_does_not_exist_and_nothing_changes(owned):
    visitors = strangers()
    visitors["an administrator"] = browser_of(User.objects.create_superuser("root"))
    before, opened = everything_stored(), []
    for route, method in product(PRIVATE, METHODS):
        absent = ask(Client(), method, owned.path(route, pk=NO_SUCH_ROW)).status_code
        assert absent in (404, 405), route
        for who, client in visitors.items():
            answer = ask(client, method, owned.path(route))
            if answer.status_code != absent or MARK in shown(answer):
                opened.append((who, method, str(route), answer.status_code))
    assert opened == []
    assert everything_stored() == before


def test_an_account_page_sends_whoever_is_not_signed_in_to_sign_in(users):
    visitors = strangers()
    another_user, before = visitors.pop("another user"), everything_stored()
    for route, method in product(named(SIGNED_IN), METHODS):
        path = users.path(route)
        for client in visitors.values():
            assert ask(client, method, path).url == f"/accounts/sign-in/?next={path}"
        assert MARK not in shown(ask(another_user, method, path))
    assert everything_stored() == before


def test_the_admin_is_closed_to_all_but_administrators(users):
    visitors = strangers() | {"the owner": browser_of(users.owner)}
    administrator = browser_of(User.objects.create_superuser("root"))
    form = {"post": "yes", "action": "delete_selected", "_selected_action": users.game.pk}
    before = everything_stored()
    for route, method, who in product(ADMIN, METHODS, visitors):
        answer = ask(visitors[who], method, users.path(route), form)
        doors = ("/admin/login/", "/accounts/sign-in/", "/admin/")
        assert answer.status_code == 403 or answer.url.partition("?")[0] in doors, (who, route)
    assert everything_stored() == before
    assert MARK in administrator.get("/admin/games/user/").text


def test_no_public_route_shows_or_changes_anothers_rows_whatever_ids_it_is_sent(users):
    ids = dict.fromkeys(("set", "weight_set", "a-weight_set"), users.weight_set.pk)
    ids |= dict.fromkeys(("owner", "user", "guest"), users.owner.pk)
    ids |= {"pk": users.game.pk, "id": users.game.pk, "run": users.run.pk, "match": users.match.pk}
    query = "?" + urlencode(ids | {"count": 1})
    visitors, before = strangers(), everything_stored()
    for route, method, who in product(named(PUBLIC - {"accounts:sign_out"}), METHODS, visitors):
        with undone():
            client = Client() if who == "a visitor with no session" else visitors[who]
            answer = ask(client, method, users.path(route) + query, ids, follow=True)
            assert MARK not in shown(answer), (who, method, route)
            if method == "post" and answer.status_code != 405:
                after = everything_stored()
                assert all(row in after[model] for model in before for row in before[model]), route


def test_a_list_shows_a_visitor_their_own_rows_only(guests):
    owner, visitors = browser_of(guests.owner), strangers()
    for path in (
        *("/", "/history/", "/files/archive/", f"/files/games/?game={KIND}", f"/play/{KIND}/"),
        *("/training/", "/training/arena/", "/training/weights/"),
        "/files/archive/1-of-1/0.0-9.0/",
    ):
        assert MARK in shown(owner.get(path)), path
        for client in visitors.values():
            assert MARK not in shown(client.get(path, follow=True)), path


MATCH = {"a-level": "1", "b-level": "1", "length": 2, "minutes": 1}
ENGINES = {"side": "engines", "side0-level": "1", "side1-level": "1"}
RUN = {"features": "all", "games": 1, "depth": 1, "rate": 0.1, "seed": 1, "opponent": "shipped"}
TAKING_A_SET = [
    (f"/difficulty/{KIND}/", "weight_set", {"level": "1"}),
    (f"/play/{KIND}/", "weight_set", {"side": "0", "level": "1"}),
    (f"/play/{KIND}/", "side0-weight_set", ENGINES),
    (f"/play/{KIND}/", "side1-weight_set", ENGINES),
    (f"/training/arena/new/{KIND}/", "a-weight_set", MATCH),
    (f"/training/arena/new/{KIND}/", "b-weight_set", MATCH),
    (f"/training/runs/new/{KIND}/", "start", RUN),
]


def test_a_form_takes_a_weight_set_from_its_owner_only(users):
    owner, visitors = browser_of(users.owner), strangers()
    before = everything_stored()
    for path, field, form in TAKING_A_SET:
        sent = form | {field: users.weight_set.pk}
        with undone():
            assert owner.post(path, sent).status_code == 302, (path, field)
        for client in visitors.values():
            answer = client.post(path, sent)
            assert (answer.status_code, MARK in answer.text) == (200, False), (path, field)
    assert everything_stored() == before


def test_a_game_of_ones_own_cannot_be_given_anothers_weight_set(users, user, signed_in):
    game = start_game(user, KIND, (None, QUICK))
    before, form = (
        everything_stored(),
        {"side1-level": "1", "side1-weight_set": users.weight_set.pk},
    )
    assert "no longer exists" in signed_in.post(f"/games/{game.pk}/difficulty/", form).text
    assert everything_stored() == before


@pytest.mark.parametrize("name", sorted(BY_TOKEN))
def test_a_shared_link_shows_the_game_and_nothing_else_until_it_is_revoked(owned, name):
    (route,) = named({name})
    owner, visitors, link = browser_of(owned.owner), strangers(), owned.path(route)
    before = everything_stored()
    for client, query in product(visitors.values(), ("", "?ply=1", "?ply=1&move=4&flip=1")):
        answer = client.get(link + query)
        assert (answer.status_code, MARK in shown(answer)) == (200, False)
        assert f"/games/{owned.game.pk}/" not in answer.text
        assert client.post(link + query).status_code == 405
    assert everything_stored() == before

    owner.post(f"/games/{owned.game.pk}/revoke/")
    owner.post(f"/games/{owned.game.pk}/share/")
    assert {client.get(link).status_code for client in (owner, *visitors.values())} == {404}
    assert Client().get(Share.objects.get().get_absolute_url()).status_code == 200


def test_no_route_takes_a_post_without_its_token(users):
    forger = Client(enforce_csrf_checks=True)
    forger.cookies = browser_of(users.owner).cookies
    before = everything_stored()
    assert {ask(forger, "post", users.path(route)).status_code for route in ROUTES} == {403}
    assert everything_stored() == before

"""What is stored, and what comes back, is the same on SQLite and on PostgreSQL."""

import json
import math
from dataclasses import replace

import pytest
from django.apps import apps
from django.db import models
from django.test import Client

from games.accounts.visitors import owner_of_session
from games.history.filters import games_of
from games.models import Game, WeightSet
from games.models.fields import JSONTextField
from games.play.actions import start_game
from games.training.weights.store import save_weight_set
from tests.games.files.test_archive import upload, with_value
from tests.games.playing import QUICK

pytestmark = [pytest.mark.databases, pytest.mark.django_db, pytest.mark.usefixtures("delivered")]

EXERCISE = "/lab/practice/exercise/?kind=minimax"
PASSWORD = {"password": "correct horse"}
CUSTOM = {"level": "custom", "algorithm": "expectimax", "depth": 2, "seconds": 1, "nodes": 9}
RUN = {"start": "zero", "features": "all", "games": 2, "depth": 1, "rate": 0.1, "seed": 1}
# Each is accepted as it stands.
FORMS = {
    "/accounts/email/": {"email": "ada@example.org", **PASSWORD},
    "/accounts/sign-in/": {"username": "ada", **PASSWORD},
    "/difficulty/connect4/": {**CUSTOM, "opponent_error": 0.1, "weight_set": ""},
    "/files/import/": {"text": "1. e4 1-0"},
    "/play/connect4/": {"side": 0, "level": 1, "position": ""},
    "/training/arena/new/tictactoe/": {"a-level": 1, "b-level": 1, "length": 2, "minutes": 1},
    "/training/runs/new/checkers/": {**RUN, "opponent": "start"},
    "/training/weights/": {"kind": "connect4", "name": "Mine", "text": '{"centre": 1}'},
}
AWKWARD = ["a\0b", "é" * 3000, 2**31, 2**63, "nan", "1e999"]


def everything_fits():
    """SQLite would store these too, and the site could then not be moved."""
    for model in apps.get_models():
        for row in model.objects.all():
            for field in model._meta.concrete_fields:
                value = getattr(row, field.attname)
                if isinstance(value, str) and not isinstance(field, JSONTextField):
                    assert "\0" not in value
                    assert len(value) <= (field.max_length or math.inf), field
                elif isinstance(value, int) and not isinstance(field, models.BigIntegerField):
                    assert abs(value) < 2**31, field
    return True


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "name"), [(path, name) for path, form in FORMS.items() for name in form]
)
def test_any_field_takes_an_awkward_value_or_refuses_it(signed_in, path, name):
    assert signed_in.post(path, FORMS[path]).status_code == 302
    for value in AWKWARD:
        assert signed_in.post(path, FORMS[path] | {name: value}).status_code < 500
    assert everything_fits()


@pytest.mark.parametrize(
    "path",
    [
        "/history/?q=%00",
        "/lab/explore/?saved=%00",
        f"/games/{2**63}/",
        f"/lab/explore/game/1/{2**31}/",
        f"{EXERCISE}&seed={2**31}",
    ],
)
def test_an_address_may_hold_what_no_column_can(signed_in, path):
    assert signed_in.get(path).status_code in (200, 400, 404)


def test_a_session_key_with_a_null_character_is_nobodys(client):
    client.cookies["sessionid"] = "not a\0key"
    assert client.get("/history/").status_code == 200
    assert owner_of_session("not a\0key") is None


def test_a_form_cannot_choose_an_encoding_that_has_lone_surrogates(signed_in, user):
    fields = FORMS["/training/weights/"] | {"name": "+2AA-"}  # U+D800, in UTF-7.
    part = '--b\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
    body = "".join(part.format(*field) for field in fields.items()) + "--b--"
    kind = "multipart/form-data; charset=utf-7; boundary=b"
    signed_in.generic("POST", "/training/weights/", body, kind)
    assert user.weight_sets.get().name == "+2AA-"


@pytest.mark.parametrize(
    "text", ['{"centre": NaN}', '{"centre": -Infinity}', r'{"\ud800": 1}', r'{"\u0000": 1}']
)
def test_json_that_no_database_can_hold_is_refused(signed_in, text):
    answer = signed_in.post("/training/weights/", {"kind": "connect4", "text": text})
    assert answer.context["form"].errors["text"]
    assert not WeightSet.objects.exists()


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("exercises/checks", 2**31 - 1),  # The next check would overflow.
        ("exercises/seed", 2**31),
        ("exercises/title", "\ud800"),
        ("exercises/title", "x" * 101),
        # Too many bytes for an index.
        ("exercises/url", EXERCISE + "".join(map(chr, range(0x4E00, 0x5500)))),
    ],
    ids=lambda each: ascii(each)[:20],
)
def test_an_archive_cannot_bring_what_a_column_cannot_hold(signed_in, path, value):
    signed_in.post(EXERCISE)
    archive = with_value(signed_in.get("/files/archive/").content, path, value)
    (fault,) = upload(Client(), archive).context["restored"].faults
    assert fault.startswith("exercises.jsonl, line 1")


def test_long_names_are_cut_to_fit_the_list_of_games(user):
    start_game(user, "connect4", [replace(QUICK, name="x" * 150)] * 2)
    assert everything_fits()


def test_an_address_that_grows_in_lower_case_is_still_too_long(signed_in):
    email = f"{'a' * 240}@{'İ' * 9}.org"
    answer = signed_in.post("/accounts/email/", {"email": email, **PASSWORD})
    assert answer.context["form"].errors["email"]


def test_json_comes_back_as_it_was_written(user, logged_game):
    written = {"zz": 1e22, "b": -0.0, "aaa": ["\0", "\ud800", 1.0]}
    logged_game(user, tags=written)
    assert json.dumps(Game.objects.get().tags) == json.dumps(written)


def test_that_holds_for_every_column_of_json():
    fields = [field for model in apps.get_models() for field in model._meta.concrete_fields]
    assert {type(it) for it in fields if isinstance(it, models.JSONField)} == {JSONTextField}


@pytest.mark.parametrize("number", [math.nan, math.inf])
def test_json_with_no_standard_form_is_never_written(user, logged_game, number):
    with pytest.raises(ValueError, match="JSON"):
        logged_game(user, tags={"score": number})


def test_weight_sets_are_listed_in_the_order_of_the_alphabet(user):
    for name in ("bold", "Careful", "Agile"):
        save_weight_set(user, "connect4", name, {})
    assert [each.name for each in user.weight_sets.all()] == ["Agile", "bold", "Careful"]


@pytest.mark.parametrize(("word", "count"), [("ZÄHE", 1), ("éclair", 1), ("ÉCOULÉ", 1), ("%", 0)])
def test_a_search_ignores_case_in_any_alphabet(signed_in, user, word, count):
    weights = save_weight_set(user, "connect4", "zähe", {})
    start_game(user, "connect4", (None, QUICK.weighted(weights)))
    signed_in.post("/files/import/", {"text": '[White "Éclair"]\n[Termination "écoulé"]\ne4 1-0'})
    assert games_of(user, q=word).count() == count

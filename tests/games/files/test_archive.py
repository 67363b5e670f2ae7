import base64
import json
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from engine.catalogue import game_named
from engine.learning.samuel.plan import Plan
from games.classes.members import make_class
from games.difficulty import Difficulty, save_difficulty, saved_difficulty
from games.files.archive import classes
from games.files.archive.parts import CLASSES, PARTS
from games.jobs.runner import run_job
from games.models import (
    Assignment,
    Classroom,
    Extension,
    Game,
    Job,
    Member,
    Probe,
    Share,
    User,
    Work,
)
from games.models.derived_fields import DERIVED_FIELDS
from games.training.runs import strength
from games.training.runs.actions import start_run
from games.training.weights.store import save_weight_set
from tests.games.files.reviewed import review
from tests.games.playing import QUICK, Table

pytestmark = pytest.mark.django_db

# Work under way, a cache, a secret, and what an administrator did.
NOT_KEPT = {Job, Probe, Share, LogEntry}
TO_A_FRIEND = ("twin", "friend", "invitation", "offer", "offered_by", "answer", "rematch")
# The checks work these out, or they start afresh.
REBUILT = {
    "games": ("rolls", "revision", "person_revision", "version", *DERIVED_FIELDS, *TO_A_FRIEND),
    "reviews": ("job", "accuracy", "decisions", "errors"),
    "match_games": ("outcome", "reason"),
}
OF_A_CLASS = {
    Classroom: (classes.ClassData, {"invitation", "is_open"}),
    Member: (classes.PersonData, {"role"}),
    Assignment: (classes.AssignmentData, set()),
    Extension: (classes.EntryData, {"deadline"}),  # It is the entry's `extension`.
    Work: (classes.WorkData, {"mark"}),
}


def every_part(parts=PARTS):
    return [each for part in parts for each in (part, *every_part(part.inner))]


def contents(parent, parts=PARTS):
    return {
        part.name: [
            ({name: getattr(row, name) for name in part.fields}, contents(row, part.inner))
            for row in part.rows_of(parent).order_by("pk")
        ]
        for part in parts
    }


def upload(client, data):
    return client.post("/files/import/", {"file": SimpleUploadedFile("all.zip", data)})


def repacked(archive, **changes):
    """With the files whose stems are named changed by those functions."""
    buffer = BytesIO()
    with ZipFile(BytesIO(archive)) as old, ZipFile(buffer, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, changes.get(name.split(".")[0], bytes)(old.read(name)))
    return buffer.getvalue()


def with_value(archive, path, value):
    """`path` is a file's stem, and then the keys that lead into its first row."""
    stem, *keys = [int(key) if key.isdigit() else key for key in path.split("/")]

    def change(data):
        first, *others = data.splitlines()
        place = row = json.loads(first)
        for key in keys[:-1]:
            place = place[key]
        place[keys[-1]] = value
        return b"\n".join([json.dumps(row).encode(), *others])

    return repacked(archive, **{stem: change})


@pytest.fixture
def archive(sit, signed_in, user, monkeypatch):
    """Ada's, with something of every kind in it."""
    user.search_view = "everything"
    table = sit()
    table.play("4", "3")
    review(table.game)
    Share.objects.create(game=table.game, token="the-secret")
    sit("backgammon", (None, None))
    signed_in.post("/files/import/", {"text": '[White "Zoë"]\n[Event "Cup"]\n1. e4! {Bold} 1-0'})
    save_difficulty(user, "chess", Difficulty.of_level(game_named("chess"), 2))
    save_difficulty(user, "connect4", QUICK)
    save_weight_set(user, "tictactoe", "Mine", {})
    match = user.matches.create(
        kind="tictactoe",
        contestants=[Difficulty.default(game_named("tictactoe")).as_json()] * 2,
        length=2,
        minutes=1,
        seconds_allowed=60,
    )
    moves, searches = ["b2", "a1", "b1", "a2", "b3"], {"1": [7, 4, 100, None]}
    match.games.create(index=0, moves=moves, searches=searches, outcome=1)
    monkeypatch.setattr(strength, "TEST_GAMES", 2)
    run = start_run(user, Plan.of("tictactoe", depth=1), "zero", 2, "start")
    while Job.objects.get(run=run).pending:
        run_job(run.job.pk)
    user.attempts.create(url="/lab/practice/exercise/?seed=1", title="One", kind="minimax", seed=1)
    make_class(user, "Search")
    return signed_in.get("/files/archive/").content


def newcomer():
    return User.objects.get(is_guest=True)


def test_every_model_that_a_user_owns_is_in_the_archive():
    kept = {part.model for part in every_part()} | set(OF_A_CLASS)
    owned = {link.related_model for model in (User, *kept) for link in model._meta.related_objects}
    assert owned - NOT_KEPT == kept


@pytest.mark.parametrize(
    "part", [it for it in every_part() if it is not CLASSES], ids=lambda part: part.name
)
def test_every_field_is_kept_or_rebuilt(part):
    columns = {field.name for field in part.model._meta.concrete_fields}
    assert columns - {"id", part.parent} == {*part.fields, *REBUILT.get(part.name, ())}


@pytest.mark.parametrize("model", OF_A_CLASS)
def test_every_field_of_a_class_is_kept_or_rebuilt(model):
    data, rebuilt = OF_A_CLASS[model]
    columns = {field.name for field in model._meta.concrete_fields if not field.is_relation}
    assert columns - {"id", *data.__struct_fields__} == rebuilt


def test_an_archive_imports_back_whole_and_only_once(archive, user):
    client = Client()
    for _ in range(2):
        assert upload(client, archive).context["restored"].faults == []
        assert contents(newcomer()) == contents(user)
    assert all(part.model.objects.exists() for part in every_part())
    assert (newcomer().pace, newcomer().search_view) == (0, "everything")
    derived = ("plies", "human_side", "opponent", "keywords", "rolls")
    assert list(newcomer().games.values(*derived)) == list(user.games.values(*derived))


def test_a_restored_game_shows_its_traces_and_can_be_played_on(archive):
    client = Client()
    upload(client, archive)
    table = Table(client, newcomer().games.get(kind="connect4").pk)
    assert table.page("replay", ply=2).nodes > 0
    table.play("1")
    assert table.game.plies == 6


def test_a_restored_run_and_match_have_their_pages(archive):
    client = Client()
    upload(client, archive)
    match = newcomer().matches.get()
    for row in (newcomer().runs.get(), match, match.games.get()):
        assert client.get(row.get_absolute_url()).status_code == 200


def test_a_difficulty_finds_its_weight_set_again_under_its_new_id(signed_in, user):
    weights = save_weight_set(user, "connect4", "Mine", {})
    save_difficulty(user, "connect4", QUICK.weighted(weights))
    upload(Client(), signed_in.get("/files/archive/").content)
    source = saved_difficulty(newcomer(), "connect4").source
    assert source == (newcomer().weight_sets.get().pk, "Mine")


def test_an_archive_holds_no_share_token(archive):
    with ZipFile(BytesIO(archive)) as files:
        assert not any(b"the-secret" in files.read(name) for name in files.namelist())


def test_ids_and_owners_in_an_archive_are_ignored(archive, user):
    before = contents(user)
    for name, value in (("id", user.games.first().pk), ("owner", user.pk), ("owner_id", user.pk)):
        archive = with_value(archive, f"games/{name}", value)
    upload(Client(), archive)
    assert contents(user) == before == contents(newcomer())


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("games/kind", "tree"),
        ("games/moves/0", "9"),
        ("games/moves", 7),
        ("games/start", None),
        ("games/outcome", 5),
        ("games/seed", 2**70),
        ("games/reason", "\0"),
        ("games/updated", "9999-01-01T00:00:00Z"),
        ("games/updated", "2020-01-01T00:00:00"),
        ("games/seats", [None]),
        ("games/seats/1/settings/seconds", 10**5),
        ("games/seats/1/settings", {}),
        ("games/seats/1/level", 9),
        ("games/seats/1/name", ["x"]),
        ("games/digest", "x"),
        ("games/engine_moves/0/index", 3),
        ("games/engine_moves/0/index", 99),
        ("games/engine_moves/0/record/snapshot", "AAAA"),
        (
            "games/engine_moves/0/record/snapshot",
            base64.b64encode(zlib.compress(bytes(10**7))).decode(),
        ),
        ("games/engine_moves/0/record", []),
        ("games/reviews/0/assessments/0", None),
        ("games/reviews/0/assessments/0/best/line", ["9"]),
        ("games/reviews/0/assessments/0/best/chances", 7),
        ("difficulties/choice/level", 0.5),
        ("weight_sets/weights", {"luck": 1}),
        ("weight_sets/name", "x" * 500),
        ("matches/seconds_allowed", 10**9),
        ("matches/contestants/0/settings/seconds", 50),
        ("matches/match_games/0/moves/1", "b2"),
        ("runs/plan_data/depth", 50),
        ("runs/seconds_spent", -1000),
        ("runs/state/b", []),
        ("runs/run_games/0/bout_data/backed_up", [0] * 9),
        ("exercises/url", "javascript:alert(1)"),
        ("exercises/answers", []),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_row_that_the_site_could_not_have_made_is_named_and_left_out(archive, user, path, value):
    [fault] = upload(Client(), with_value(archive, path, value)).context["restored"].faults
    stem = path.split("/")[0]
    assert fault.startswith(f"{stem}.jsonl, line 1: ")
    expected = contents(user)
    del expected[stem][0]
    assert contents(newcomer()) == expected


def test_an_archive_that_unpacks_too_far_is_refused(archive, settings):
    settings.IMPORT_MAX_BYTES = 2**20
    bomb = repacked(archive, games=lambda data: data + b" " * 2**22)
    assert "unpacks to more than 3 MB" in upload(Client(), bomb).text
    assert not Game.objects.filter(owner__is_guest=True).exists()


def test_a_damaged_archive_is_refused(archive):
    garbled = repacked(archive, account=lambda data: data[:-1])
    assert "account.json cannot be read" in upload(Client(), garbled).text
    assert "The import stopped" in upload(Client(), archive[:400] + bytes(40) + archive[440:]).text

"""Archives that are imported over what the owner has."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.test import Client

from engine.catalogue import game_named
from engine.learning.samuel.plan import Plan
from games.difficulty import Difficulty, save_difficulty, saved_difficulty
from games.files.archive.parts import CLASSES, PARTS
from games.files.archive.writer import archive_of
from games.jobs.runner import run_job
from games.models import Job, Review
from games.training.arena import match_job
from games.training.arena.actions import resume_match, start_match
from games.training.runs import strength, training_job
from games.training.runs.actions import resume_run, start_run
from games.training.weights.store import save_weight_set, update_weight_set
from tests.games.files.reviewed import review
from tests.games.files.test_archive import contents, newcomer, upload
from tests.games.playing import Table

pytestmark = pytest.mark.django_db

RELEASED = Path(__file__).with_name("first_release.zip")
# As the first release was given it, to make that archive.
PGN = '[White "Ann"]\n[Black "Bob"]\n\n1. e4! {Bold} e5 (1... c5 {sharp}) 2. Nf3 $14 1-0\n'
PEOPLE = (None, None)


def restore(client, archive):
    restored = upload(client, archive).context["restored"]
    assert restored.faults == []
    return restored


def changes(restored):
    return {it.noun: (it.added, it.updated) for it in restored.counts if it.added or it.updated}


def work(slices_to_run=10_000):
    for _ in range(slices_to_run):
        for job in Job.objects.filter(state=Job.State.QUEUED):
            run_job(job.pk)
        if not Job.objects.filter(state=Job.State.QUEUED).exists():
            return


def moves_of(owner):
    return sorted("".join(game.moves) for game in owner.games.all())


@pytest.fixture
def older_and_newer(sit, user, monkeypatch):
    """Everything that can grow does so between the two."""
    monkeypatch.setattr(match_job, "SLICE_SECONDS", 0)
    monkeypatch.setattr(training_job, "SLICE_SECONDS", 0)
    monkeypatch.setattr(strength, "TEST_GAMES", 2)
    longer, resigned, reviewed = sit(), sit("tictactoe", PEOPLE), sit("tictactoe", PEOPLE)
    longer.play("4")
    resigned.play("b2")
    review(resigned.game)
    resigned.play("a1")
    reviewed.play("b2", "a1")
    level = Difficulty.of_level(game_named("tictactoe"), 1)
    start_match(user, "tictactoe", [level, level], 4, 1)
    start_run(user, Plan.of("tictactoe", depth=1), "zero", 3, "start")
    work(2)
    attempt = user.attempts.create(
        url="/lab/practice/exercise/?seed=1", title="One", kind="minimax"
    )
    older = archive_of(user)

    longer.play("3")
    resigned.post("resign")
    Review.objects.all().delete()
    for table in (resigned, reviewed):
        review(table.game)
    work()
    attempt.answers, attempt.solved, attempt.checks = {"value-r": "3"}, True, 2
    attempt.save()
    return older, archive_of(user)


def test_a_newer_archive_adds_all_that_has_grown(older_and_newer, user):
    older, newer = older_and_newer
    client = Client()
    restore(client, older)
    ids = set(newcomer().games.values_list("pk"))
    restored = restore(client, newer)
    once = dict.fromkeys(("Arena matches", "Training runs", "Exercises"), (0, 1))
    assert changes(restored) == {"Games": (0, 3)} | once
    assert restored.differences == []
    assert contents(newcomer()) == contents(user)
    assert set(newcomer().games.values_list("pk")) == ids


def test_an_older_archive_changes_nothing(older_and_newer, signed_in, user):
    before = contents(user)
    for archive in older_and_newer:
        restored = restore(signed_in, archive)
        assert (changes(restored), restored.differences) == ({}, [])
    assert contents(user) == before


def test_a_run_and_a_match_that_are_overtaken_stop(older_and_newer, user):
    older, newer = older_and_newer
    client = Client()
    restore(client, older)
    resume_run(newcomer().runs.get())
    resume_match(newcomer().matches.get())
    restore(client, newer)
    assert not Job.objects.filter(state__in=Job.PENDING).exists()
    assert contents(newcomer()) == contents(user)


def test_a_page_that_shows_the_shorter_game_cannot_move_in_the_longer(sit, user):
    table, client = sit("connect4", PEOPLE), Client()
    restore(client, archive_of(user))
    copy = Table(client, newcomer().games.get().pk)
    revision = copy.page().revision
    table.play("4", "4")
    restore(client, archive_of(user))
    assert copy.post("move", move="1", revision=revision).refusal
    copy.play("2")
    assert moves_of(newcomer()) == ["442"]


@pytest.mark.parametrize(("here", "kept"), [("move", ["41", "47"]), ("resign", ["4", "47"])])
def test_a_game_that_went_two_ways_is_named_and_kept_in_both(sit, user, here, kept):
    table, client = sit("connect4", PEOPLE), Client()
    table.play("4")
    restore(client, archive_of(user))
    Table(client, newcomer().games.get().pk).post(here, move="1")
    table.play("7")
    answer = upload(client, archive_of(user))
    [difference] = answer.context["restored"].differences
    assert difference.title.startswith("Connect Four, Two people, begun ")
    assert f'href="{newcomer().games.latest("pk").get_absolute_url()}"' in answer.text
    assert changes(restore(client, archive_of(user))) == {}
    assert moves_of(newcomer()) == kept


def test_an_older_archive_does_not_undo_a_take_back(sit, signed_in, user):
    table = sit("connect4", PEOPLE)
    table.play("4", "5")
    older = archive_of(user)
    table.post("take-back")
    assert len(restore(signed_in, older).differences) == 1
    assert table.game.moves == ["4"]
    assert restore(Client(), archive_of(user)).differences == []
    assert moves_of(newcomer()) == moves_of(user) == ["4", "45"]


def test_an_edited_weight_set_is_kept_beside_the_old_and_a_setting_stays(user):
    weights, client = save_weight_set(user, "connect4", "Mine", {"centre": 1}), Client()
    save_difficulty(user, "chess", Difficulty.of_level(game_named("chess"), 2))
    restore(client, archive_of(user))
    update_weight_set(weights, "Mine", {"centre": 1})
    assert changes(restore(client, archive_of(user))) == {}
    update_weight_set(weights, "Mine", {"centre": 2})
    save_difficulty(user, "chess", Difficulty.of_level(game_named("chess"), 4))
    named = [each.title for each in restore(client, archive_of(user)).differences]
    assert named == ["Connect Four weights “Mine (2)”", "The difficulty of Chess"]
    restore(client, archive_of(user))
    kept = {each.name: each.weights["centre"] for each in newcomer().weight_sets.all()}
    assert kept == {"Mine": 1, "Mine (2)": 2}
    assert saved_difficulty(newcomer(), "chess").level == 2


def test_an_account_that_took_over_a_guests_sets_can_import_them_all(signed_in, user, monkeypatch):
    for name in "abc":
        save_weight_set(user, "connect4", name, {})
    archive = archive_of(user)
    user.weight_sets.all().delete()
    monkeypatch.setattr("games.training.weights.store.MAX_SETS", 2)
    assert changes(restore(signed_in, archive)) == {"Weight sets": (3, 0)}
    [fault] = upload(Client(), archive).context["restored"].faults
    assert "you have 2 weight sets" in fault


def test_a_game_that_was_imported_from_a_file_is_not_doubled_and_gains_its_review(signed_in, user):
    client = Client()
    for each in (signed_in, client):
        each.post("/files/import/", {"text": "4453"})
    review(user.games.get())
    assert changes(restore(client, archive_of(user))) == {"Games": (0, 1)}
    assert newcomer().games.get().review.moves == list("4453")


def test_an_exact_review_replaces_one_of_estimates_and_never_the_reverse(sit, signed_in, user):
    table = sit("connect4", PEOPLE)
    table.play("4", "3")
    review(table.game)
    exact, proofs = archive_of(user), Review.objects.get().assessments
    guesses = [
        each | {side: each[side] | {"proof": None} for side in ("best", "played")}
        for each in proofs
    ]
    Review.objects.update(assessments=guesses)
    estimated = archive_of(user)
    assert changes(restore(signed_in, exact)) == {"Games": (0, 1)}
    assert changes(restore(signed_in, estimated)) == {}
    assert Review.objects.get().assessments[1]["played"]["proof"]


def test_two_copies_of_an_imported_game_pool_their_comments(signed_in, user):
    client = Client()
    client.post("/files/import/", {"text": "1. e4 {Ours} e5"})
    signed_in.post("/files/import/", {"text": "1. e4 e5 {Theirs} (1... c5)"})
    assert changes(restore(client, archive_of(user))) == {"Games": (0, 1)}
    assert changes(restore(client, archive_of(user))) == {}
    exported = client.get(f"/files/games/{newcomer().games.get().pk}/").text
    assert all(exported.count(each) == 1 for each in ("Ours", "Theirs", "c5"))


@pytest.mark.parametrize("archive_first", [True, False])
def test_a_game_in_a_file_and_in_an_archive_of_the_first_release_is_one_game(archive_first):
    client = Client()
    steps = [
        lambda: restore(client, RELEASED.read_bytes()),
        lambda: client.post("/files/import/", {"text": PGN}),
    ]
    for step in steps if archive_first else reversed(steps):
        step()
    assert newcomer().games.filter(opponent="Ann – Bob").count() == 1


def test_an_archive_of_the_first_release_imports_whole():
    client = Client()
    restore(client, RELEASED.read_bytes())
    owner = newcomer()
    with ZipFile(RELEASED) as files:
        for part in (each for each in PARTS if each is not CLASSES):  # That release had none.
            lines = [json.loads(line) for line in files.read(part.file).splitlines()]
            assert lines
            for line, row in zip(lines, part.rows_of(owner).order_by("pk"), strict=True):
                for name in {"moves", "outcome", "tags", "notes", "weights", "answers"} & {*line}:
                    assert getattr(row, name) == line[name]
                for inner in part.inner:
                    assert inner.rows_of(row).count() == len(line[inner.name])
    assert len(owner.games.get(kind="tictactoe").review.assessments) == 6
    for game in owner.games.all():
        Table(client, game.pk).page("replay", ply=2)
    for row in (owner.runs.get(), owner.matches.get(), *owner.weight_sets.all()):
        assert client.get(row.get_absolute_url()).status_code == 200
    assert changes(restore(client, RELEASED.read_bytes())) == {}


@pytest.mark.parametrize("share", [0.001, 0.5, 0.999])
def test_an_archive_that_is_cut_short_is_called_so(share):
    whole = RELEASED.read_bytes()
    assert "this zip file is cut short" in upload(Client(), whole[: int(share * len(whole))]).text

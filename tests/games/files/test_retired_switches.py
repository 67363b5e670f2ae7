"""The first release had the switches bold, focus, tactics and trend. It wrote all of this data.

The archive has a chess difficulty that names all four, and a game, its review and a match.
"""

import html
import re
from pathlib import Path

import pytest

from engine.catalogue import GAMES
from games.difficulty import DifficultyForm, saved_difficulty
from games.jobs.runner import run_job
from games.lab import searches
from games.lab.links import explorer_url
from games.models import Job, LabSearch
from games.review.store import assessments_of
from tests.games.files.test_merge import changes, restore, work
from tests.games.lab.conftest import get  # noqa: F401

ARCHIVE = Path(__file__).with_name("retired_switches.zip").read_bytes()
THEN = ["table", "quiescence", "tactics", "singular", "focus", "futility", "trend", "bold"]
NOW = ("table", "quiescence", "singular", "futility")


def link(prefix, names):
    fields = ["algorithm=alphabeta", "depth=2", *(f"techniques={name}" for name in names)]
    return "&".join(prefix + field for field in fields)


@pytest.fixture
def restored(signed_in, user, delivered):
    assert len(changes(restore(signed_in, ARCHIVE))) >= 3
    return user


@pytest.mark.parametrize(
    ("query", "techniques"),
    [
        (link("", THEN), NOW),
        (link("", ["focus"]), ("table", "singular")),
        ("depth=2&techniques=bold", ()),
    ],
)
def test_a_lab_link_opens_with_the_switches_that_remain(get, query, techniques):  # noqa: F811
    assert (
        get(f"/lab/explore/?game=chess&{query}").context["scene"].settings.techniques == techniques
    )


def test_a_link_to_compare_opens_both_sides(get):  # noqa: F811
    page = get(f"/lab/compare/?game=chess&{link('a-', THEN)}&{link('b-', ['bold'])}")
    sides = page.context["comparison"].sides
    assert [side.outline.settings.techniques for side in sides] == [NOW, ()]


def test_a_lab_search_that_was_queued_is_run(db, delivered):
    settings = {"algorithm": "alphabeta", "depth": 2, "techniques": THEN}
    request = {"position": ["chess", "", []], "settings": settings}
    request |= {"under": None, "until": None, "by_depth": False}
    searches.begin(searches.Request.from_json(request), "visitor")
    LabSearch.objects.update(request=request)
    run_job(Job.objects.get().pk)
    assert LabSearch.objects.get().recording


def test_a_form_that_was_left_open_is_taken():
    sent = {"level": "custom", "algorithm": "alphabeta", "seconds": "1", "techniques": THEN}
    form = DifficultyForm(GAMES["chess"], sent)
    assert form.is_valid(), form.errors
    assert form.difficulty().settings.techniques == NOW


def test_a_saved_difficulty_is_ticked_with_the_switches_that_remain(restored, signed_in):
    assert saved_difficulty(restored, "chess").settings.techniques == NOW
    page = signed_in.get("/difficulty/chess/").text
    ticked = re.findall(r'name="techniques" value="(\w+)"[^>]* checked', page)
    assert set(ticked) == {"deepening", *NOW}


def test_a_game_shows_its_search_and_goes_on(restored, signed_in):
    game = restored.games.get()
    assert "Singular extensions" in signed_in.get(f"/games/{game.pk}/replay/?ply=1").text
    signed_in.post(f"/games/{game.pk}/move/", {"move": "d5", "revision": game.revision})
    work()
    game.refresh_from_db()
    assert len(game.moves) == 3


def test_the_lab_links_of_a_review_and_a_match_open(restored, signed_in, get):  # noqa: F811
    game, match = restored.games.get(), restored.matches.get()
    assert "Futility pruning" in signed_in.get(f"/training/arena/{match.pk}/").text
    page = signed_in.get(f"/training/arena/{match.pk}/games/1/?ply=9").text
    played = html.unescape(re.search(r'href="(/lab/explore/\?[^"]+)"', page)[1])
    assert set(get(played).context["scene"].settings.techniques) == {"deepening", *NOW}
    (found,) = assessments_of(game)
    reviewed = explorer_url(game.positions()[0], found.settings)
    assert "null_move" in get(reviewed).context["scene"].settings.techniques


def test_importing_it_again_changes_nothing(restored, signed_in):
    assert changes(restore(signed_in, ARCHIVE)) == {}

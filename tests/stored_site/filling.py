"""Visitors who use every part of a running site. The database is only read, to see what is due."""

import re
import time
from urllib.parse import urlencode

from engine.catalogue import GAMES
from games.models import ArenaMatch, Game, Job, LabSearch, Probe, Review, TrainingRun
from tests.served_site import Visitor
from tests.stored_site.stored import PASSWORD, PATIENCE_SECONDS

# Its tags are in neither the order of the alphabet nor that of their lengths.
PGN = """[Event "Fête d'échecs"]
[White "Żofia"]
[Black "Émile"]
[Result "0-1"]
[Zone "West"]
[Annotator "Ada"]
[Board "12"]

1. f3 e5 2. g4 {Un désastre ♞} Qh4# 0-1
"""
LONG_TREE = str([[7000 + 20 * row + leaf for leaf in range(20)] for row in range(15)])
EXERCISE = "/lab/practice/exercise/?kind=minimax&size=small&seed={}"


def fill(site):
    """Returns the visitors, in the order in which they came."""
    ada, grace, guest = signed_up(site, "ada"), signed_up(site, "Grâce"), Visitor(site)
    for kind in (name for name, game in GAMES.items() if game.playable):
        play(ada, kind, turns=9 if kind == "tictactoe" else 2)
    review_and_share(ada, Game.objects.get(kind="tictactoe"))
    ada.post("/files/import/", text=PGN)
    train(ada)
    practise(ada)
    use_the_lab(ada)
    resigned = play(guest, "othello", turns=1)
    guest.post(f"{resigned.get_absolute_url()}resign/", revision=resigned.revision)
    return ada, grace, guest


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def wait_for_jobs():
    wait_until(lambda: not Job.objects.filter(state__in=Job.PENDING).exists())


def get(visitor, path):
    with visitor.opener.open(visitor.site.url + path) as answer:
        return answer.read().decode()


def number_in(path):
    return int(re.search(r"/(\d+)/", path)[1])


def signed_up(site, name):
    visitor, passwords = Visitor(site), {"password1": PASSWORD, "password2": PASSWORD}
    assert visitor.post("/accounts/sign-up/", username=name, **passwords) == "/"
    return visitor


def play(visitor, kind, turns):
    path = visitor.post(f"/play/{kind}/", side=0, level=2)
    visitor.post(f"{path}pace/", pace="0.0")
    game = Game.objects.get(pk=number_in(path))
    for _ in range(turns):
        if game.outcome is None:
            move(visitor, game)
            wait_for_jobs()
            game.refresh_from_db()
    return game


def move(visitor, game):
    form = {"move": game.position().legal_moves()[0], "revision": game.revision}
    visitor.post(f"{game.get_absolute_url()}move/", **form)
    assert Game.objects.get(pk=game.pk).plies > game.plies


def review_and_share(visitor, game):
    path = game.get_absolute_url()
    visitor.post(f"{path}review/")
    wait_for_jobs()
    get(visitor, f"{path}replay/?ply=0&line={game.positions()[0].legal_moves()[-1]}")
    wait_for_jobs()
    visitor.post(f"{path}share/")
    assert Review.objects.get().accuracy is not None
    assert Probe.objects.get().finding


def train(visitor):
    for name in ("Zähe Mitte", "agile"):
        path = visitor.post("/training/weights/", kind="connect4", name=name, text='{"centre": 7}')
    visitor.post("/difficulty/connect4/", level=3, weight_set=number_in(path))
    run = {"start": "zero", "features": "all", "games": 2, "depth": 1, "rate": 0.1, "seed": 1}
    path = visitor.post("/training/runs/new/checkers/", **run, opponent="start")
    wait_until(lambda: TrainingRun.objects.get().complete)
    visitor.post(f"{path}keep/", name="Learnt")
    match = {"a-level": 2, "b-level": 1, "length": 2, "minutes": 1}
    visitor.post("/training/arena/new/tictactoe/", **match)
    wait_for_jobs()
    assert ArenaMatch.objects.get().games.count() == 2


def practise(visitor):
    for seed, button in ((1, {}), (2, {"solution": ""})):
        path = EXERCISE.format(seed)
        box = re.search(r'<input name="([^"]+)" value=""', get(visitor, path))[1]
        visitor.post(path, **{box: f"≤ {4710 + seed}"}, **button)


def use_the_lab(visitor):
    visitor.post("/lab/tree/", text=LONG_TREE)
    get(visitor, f"/lab/explore/?{urlencode({'game': 'tictactoe', 'depth': 2})}")
    wait_for_jobs()
    assert LabSearch.objects.get().recording


def leave_a_job_pending(visitor):
    """No machine finishes this search before its time is up."""
    endless = {"level": "custom", "algorithm": "minimax", "seconds": 2}
    path = visitor.post("/play/connect4/", side=0, **endless)
    visitor.post(f"{path}pace/", pace="0.0")
    move(visitor, Game.objects.get(pk=number_in(path)))
    # The newest game is deleted, so the next id is not simply the highest plus one.
    visitor.post(f"{visitor.post('/play/connect4/', side='people')}delete/")

from datetime import timedelta

import pytest

from games.jobs import queue, workers
from games.jobs.queue import MOMENT
from games.play.actions import start_game
from tests.games.playing import QUICK, Table


@pytest.fixture
def delivered(monkeypatch):
    """The ids of the jobs handed to workers. None runs until the test runs it.

    However long the test takes over that, they do not count as held up: see `impatient`.
    """
    monkeypatch.setattr(queue, "MOMENT", timedelta(days=1))
    ids = []
    monkeypatch.setattr(workers, "wake_for", lambda job: ids.append(job.pk))
    return ids


@pytest.fixture
def impatient(delivered, monkeypatch):
    """Jobs that wait count as held up, as soon as they do on a real site."""
    monkeypatch.setattr(queue, "MOMENT", MOMENT)


@pytest.fixture
def sit(signed_in, user, delivered):
    """Starts a game for `user`. Unless `pace` is given, an engine's move shows at once."""

    def sit(kind="connect4", seats=(None, QUICK), start=None, pace=0):
        user.pace = pace
        user.save()
        return Table(signed_in, start_game(user, kind, seats, start).pk)

    return sit

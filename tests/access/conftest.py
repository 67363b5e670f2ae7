from datetime import timedelta

import pytest

from games.jobs import queue, workers
from games.models import User
from games.training.runs import strength
from tests.access.belongings import MARK, PASSWORD, Belongings


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    """Nothing changes a row unless a request does."""
    monkeypatch.setattr(queue, "MOMENT", timedelta(days=1))
    monkeypatch.setattr(workers, "wake_for", lambda job: None)
    monkeypatch.setattr(strength, "TEST_GAMES", 2)


@pytest.fixture
def users(db):
    return Belongings.of(User.objects.create_user(MARK, f"{MARK}@example.org", PASSWORD))


@pytest.fixture
def guests(db):
    return Belongings.of(User.create_guest())


@pytest.fixture(params=["users", pytest.param("guests", marks=pytest.mark.slow)])
def owned(db, request):
    """A user's belongings, and then a guest's."""
    return request.getfixturevalue(request.param)

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games.accounts import reset_mail


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(reset_mail, "PAUSE_SECONDS", 0)


@pytest.fixture(autouse=True)
def mail_at_once(monkeypatch):
    """In the test's own thread and transaction. test_reset_mail.py has the real thread."""
    monkeypatch.setattr(reset_mail, "sender", SimpleNamespace(submit=lambda send: send()))
    monkeypatch.setattr(reset_mail, "close_old_connections", lambda: None)


@pytest.fixture
def wait(monkeypatch):
    def wait(days=0, **time_of_day):
        then = (timezone.now() + timedelta(days=days)).replace(**time_of_day)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return wait

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.jobs import admission
from games.models import Job


@pytest.fixture
def ask(db, impatient):
    """Queues a job for a visitor, and has it wait for a second."""

    def ask(visitor, kind=Job.Kind.MOVE):
        job = Job(kind=kind)
        admission.enqueue(job, visitor)
        Job.objects.update(queued=F("queued") - timedelta(seconds=1))
        job.refresh_from_db()
        return job

    return ask


@pytest.fixture
def clock(monkeypatch):
    """Stops the site's clock. Call it with some seconds to move it on."""
    now = timezone.now()

    def advance(seconds):
        nonlocal now
        now += timedelta(seconds=seconds)

    monkeypatch.setattr(timezone, "now", lambda: now)
    return advance

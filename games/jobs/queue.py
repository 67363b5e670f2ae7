"""The queues. They are the jobs' rows, so every process sees the same order."""

from datetime import timedelta
from functools import cache

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Job, Lane
from games.models.prepared_queries import Given, Prepared

# A shorter wait is part of any job's life: nobody is told of it, and nobody hurries for it.
MOMENT = timedelta(seconds=0.5)


def pending(lane: Lane) -> QuerySet[Job]:
    return Job.objects.filter(state__in=Job.PENDING, kind__in=Job.KINDS[lane])


def waiting(lane: Lane, now: Given | None = None) -> QuerySet[Job]:
    """In the order in which workers will take them."""
    unheld = Q(state=Job.State.QUEUED) | Q(lease_until__lte=now or timezone.now())
    return pending(lane).filter(unheld).order_by("turn", "pk")


def next_in(lane: Lane) -> int | None:
    return _next_in(lane).first(now=timezone.now())


def visitors_in(lane: Lane) -> list[str]:
    """One for each job that is waiting or running."""
    return _visitors_in(lane).all()


def held_up(lane: Lane) -> QuerySet[Job]:
    return waiting(lane).filter(queued__lte=timezone.now() - MOMENT)


def place_of(job: Job) -> int | None:
    """From 1. None unless it has been waiting for more than a moment."""
    if not job.waiting or timezone.now() - job.queued < MOMENT:
        return None
    return waiting(job.lane).filter(turn__lt=job.turn).count() + 1


def place_text(place: int) -> str:
    return f"Waiting for the engine: {ordinal(place)} in the queue."


def delay_text(job: Job | None) -> str:
    """Empty unless the job is held up."""
    place = place_of(job) if job else None
    return place_text(place) if place else ""


def seconds_between_looks(place: int) -> float:
    """The further back a page is, the less often it asks."""
    return 1 + place / 25


@cache
def _next_in(lane: Lane) -> Prepared[int]:
    return Prepared(lambda: waiting(lane, Given("now")).values_list("pk", flat=True)[:1])


@cache
def _visitors_in(lane: Lane) -> Prepared[str]:
    return Prepared(lambda: pending(lane).values_list("visitor", flat=True))

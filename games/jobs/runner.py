"""What a worker does when it is woken, whatever kind of worker it is."""

import logging

from django.conf import settings
from django.db import close_old_connections
from django.utils.module_loading import import_string

from games.jobs import broadcast, crowding, queue, shares
from games.jobs.lease import Lease, LeaseLost, closing
from games.models import Job, Lane

logger = logging.getLogger(__name__)

# Each takes the Lease, polls it while it works, and finishes it.
# A long job may call `admission.requeue` instead.
WORK = {
    Job.Kind.MOVE: "games.play.thinking.choose_move",
    Job.Kind.HINT: "games.play.thinking.find_hint",
    Job.Kind.TRAINING: "games.training.runs.slices.work",
    Job.Kind.LAB: "games.lab.searches.work",
    Job.Kind.MATCH: "games.training.arena.playing.play_slice",
    Job.Kind.PROBE: "games.review.probes.work",
    Job.Kind.REVIEW: "games.review.reviewing.work",
}

# A job that keeps killing its worker must not be handed out for ever.
MAX_ATTEMPTS = 3


def threads_of(lane: Lane) -> int:
    threads: int = settings.ENGINE_THREADS
    return max(threads // 2, 1) if lane == Lane.LONG else threads


def work_through(lane: Lane) -> None:
    """Take the lane's next job, until none is waiting."""
    try:
        close_old_connections()
        while not closing.is_set() and (job_id := queue.next_in(lane)):
            run_job(job_id)
            if lane == Lane.LONG:
                crowding.give_way()
    except Exception:
        # The lease will run out, and the job be taken again.
        logger.exception("A job could not be claimed or closed")
    finally:
        close_old_connections()


def run_job(job_id: int) -> None:
    lease = Lease.claim(job_id)
    if lease is None:
        return
    try:
        if lease.job.attempt > MAX_ATTEMPTS:
            raise RuntimeError(f"{MAX_ATTEMPTS} workers ended without finishing it")
        import_string(WORK[Job.Kind(lease.job.kind)])(lease)
    except LeaseLost:
        lease.give_back()
    except Exception:
        logger.exception("%s failed", lease.job)
        lease.fail()
    broadcast.changed(lease.job.topic)
    shares.charge(lease.job, lease.cpu_seconds)

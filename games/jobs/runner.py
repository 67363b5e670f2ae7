"""What a worker does with a job's id, whatever kind of worker it is."""

import logging

from django.utils.module_loading import import_string

from games.jobs import broadcast
from games.jobs.lease import Lease, LeaseLost
from games.models import Job

logger = logging.getLogger(__name__)

# Each takes the Lease, polls it while it works, and finishes it.
# A long job may call `pool.requeue` instead.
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

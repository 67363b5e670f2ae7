"""Workers on any machine: Dramatiq, with a queue in Redis for each lane."""

import logging
import threading

import dramatiq
import redis
from django.conf import settings
from dramatiq.brokers.redis import RedisBroker

from games.jobs.runner import threads_of, work_through
from games.models import Lane

logger = logging.getLogger(__name__)

# Dramatiq's defaults start a job after half a second, and leave a dead worker's calls for hours.
POLL_MILLISECONDS = 50
HEARTBEAT_MILLISECONDS = 10_000
MAINTENANCE_CHANCE = 10_000  # In a million commands.

client = redis.Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2)
# No middleware: retries and time limits are the lease's work, and cannot reach compiled code.
_broker = RedisBroker(  # type: ignore[no-untyped-call]
    client=client,
    namespace="advsearch",
    middleware=[],
    heartbeat_timeout=HEARTBEAT_MILLISECONDS,
    maintenance_chance=MAINTENANCE_CHANCE,
)


def _actor(lane: Lane) -> "dramatiq.Actor[[], None]":
    seats = threading.Semaphore(threads_of(lane))

    @dramatiq.actor(broker=_broker, actor_name=lane.value, queue_name=lane.value)
    def work() -> None:
        with seats:
            work_through(lane)

    return work


_actors = {lane: _actor(lane) for lane in Lane}


def wake(lane: Lane) -> None:
    try:
        _actors[lane].send()
    except redis.RedisError as error:
        # The job is in the database, and the workers' rounds will call for it again.
        logger.warning("No worker could be called: %s", error)


def answers() -> bool:
    try:
        return bool(client.ping())
    except redis.RedisError:
        return False


def start_worker() -> dramatiq.Worker:
    threads = settings.ENGINE_THREADS
    worker = dramatiq.Worker(
        _broker, worker_threads=threads * len(Lane), worker_timeout=POLL_MILLISECONDS
    )
    worker.queue_prefetch = threads  # A call that this worker cannot answer is left to the others.
    worker.start()
    return worker

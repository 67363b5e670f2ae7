"""Slowing down the showing of a search that ended too fast to watch.

The search's recorded iterations are stored, each with the time until which it is shown. What a page
shows then follows from the database and the clock, so that every tab and every reload agrees,
and no worker waits.
"""

from collections.abc import Sequence
from datetime import timedelta

import msgspec
from django.utils import timezone

from engine.trace.snapshot import Snapshot
from games.jobs import overload
from games.jobs.search_job import Searched
from games.models import Job, Stage
from games.models.prepared_queries import Given, Prepared

_next_stage = Prepared(lambda: Stage.objects.filter(job=Given("job"), until__gt=Given("now"))[:1])


def iterations_to_show(shown: int, iterations: int, frames: int) -> list[int]:
    """Those not yet seen, thinned evenly to so many frames. The last iteration is always one."""
    count = min(max(iterations - shown, 1), frames)
    return [iterations - (iterations - shown) * later // count for later in reversed(range(count))]


def stage_snapshots(searched: Searched, seconds: float) -> list[Snapshot]:
    trace = searched.result.trace
    assert trace is not None
    rate = overload.frames_a_second() if seconds else 0
    frames = int(seconds * rate) if rate >= overload.FEW_FRAMES else 0
    wanted = iterations_to_show(searched.iterations_shown, trace.iterations, frames)
    # The last stage is the whole search, with any unfinished iteration after the last complete one.
    return [
        trace.snapshot(None if iterations == trace.iterations else iterations)
        for iterations in wanted
    ]


def schedule(job: Job, snapshots: Sequence[Snapshot], seconds: float) -> None:
    now = timezone.now()
    Stage.objects.filter(until__lte=now).delete()
    Stage.objects.bulk_create(
        Stage(
            job=job,
            until=now + timedelta(seconds=seconds * number / len(snapshots)),
            snapshot=msgspec.msgpack.encode(snapshot),
        )
        for number, snapshot in enumerate(snapshots, 1)
    )


def present_stage(job: Job) -> Stage | None:
    return _next_stage.first(job=job.pk, now=timezone.now())


def snapshot_of(stage: Stage) -> Snapshot:
    return msgspec.msgpack.decode(stage.snapshot, type=Snapshot)

"""The class on PostgreSQL, Redis, two servers and two workers. One worker is killed half-way."""

import asyncio
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.classroom.lesson import PLAYERS, SEATING, SECONDS, Lesson, memory
from benchmarks.measurement import Measurement, Options
from tests.running_worker import running_worker
from tests.served_site import environment, served_site
from tests.services import Postgres, Redis


def measure(options: Options) -> Iterator[Measurement]:
    with ExitStack() as stack:
        enter = stack.enter_context
        shared = {
            "DATABASE_URL": enter(Postgres()).new_database(),
            "REDIS_URL": enter(Redis()).url,
            "ADVSEARCH_SECRET_KEY": "the benchmark's own",
        }
        folders = [Path(enter(tempfile.TemporaryDirectory())) for _ in range(4)]
        sites = [enter(served_site(folder, **shared)) for folder in folders[:2]]
        doomed, survivor = (enter(running_worker(folder, **shared)) for folder in folders[2:])
        lesson = Lesson(options, [site.url for site in sites], environment(folders[0], **shared))
        players = lesson.enrol(PLAYERS)

        async def with_a_death() -> None:
            asyncio.get_running_loop().call_later(SEATING + SECONDS / 2, doomed.process.kill)
            await lesson.hold(players, SECONDS)

        asyncio.run(with_a_death())
        yield from lesson.service()
        yield from lesson.soundness([each.log for each in (*sites, doomed, survivor)])
        yield memory([each.process for each in (*sites, survivor)])

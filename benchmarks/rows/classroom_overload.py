"""A class of 200 on one process, joined for a minute by 1,800 more."""

import asyncio
import resource
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.classroom.lesson import PLAYERS, Lesson, memory
from benchmarks.measurement import Measurement, Options
from tests.served_site import environment, served_site

CROWD, CROWD_SECONDS = 9 * PLAYERS, 60
GRACE, AFTER = 20, 30  # Seconds. The class is judged again once the grace is over.


def measure(options: Options) -> Iterator[Measurement]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8 * CROWD), most_files))
    with tempfile.TemporaryDirectory() as folder, served_site(Path(folder)) as site:
        lesson = Lesson(options, [site.url], environment(site.data_dir))
        players = lesson.enrol(PLAYERS + CROWD)

        async def both() -> None:
            await asyncio.gather(
                lesson.hold(players[:PLAYERS], CROWD_SECONDS + GRACE + AFTER),
                lesson.hold(players[PLAYERS:], CROWD_SECONDS),
            )

        asyncio.run(both())
        played = sum(began < lesson.begin + CROWD_SECONDS for began, _ in lesson.log.replies)
        refused = len(lesson.log.refusals)
        yield Measurement("with the crowd", f"{played} moves answered, {refused} polite refusals")
        yield from lesson.soundness([site.log])
        yield memory([site.process])
        yield from lesson.service(f"from {GRACE} s after it, ", after=CROWD_SECONDS + GRACE)

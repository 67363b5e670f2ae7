"""Of a class of 500, 200 hand in their last exercise within the last ten seconds.

Then the teacher opens the grid. The exercises are of medium size, and half have a slip.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import aiohttp

from benchmarks.classroom.lesson import Lesson, percentile
from benchmarks.classroom.player import PATIENCE, TOKEN
from benchmarks.measurement import Measurement, Options
from tests.served_site import environment, served_site

STUDENTS, EXERCISES, AT_THE_LAST = 500, 5, 200
RUSH_SECONDS, LEAD_SECONDS = 10, 13
MARGIN = 0.1  # The last is sent so many seconds before the deadline.
DRAFT_SECONDS = 0.7  # Each page saves its draft so long before.
GRID_SECONDS, LOOKS = 0.3, 9


def measure(options: Options) -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as folder, served_site(Path(folder)) as site:
        lesson = Lesson(options, [site.url], environment(site.data_dir))
        counts = STUDENTS, EXERCISES, AT_THE_LAST, LEAD_SECONDS
        room = lesson.register("homework", *map(str, counts))
        hand_ins, looks = asyncio.run(_rush(site.url, room))
        stored = lesson.register("marks")
        lost = STUDENTS * EXERCISES - stored["marked"]
        yield Measurement(f"of {AT_THE_LAST} hand-ins, lost", str(lost), "none", lost == 0)
        yield percentile("a hand-in, to its mark", hand_ins)
        figure = f"a median of {1000 * statistics.median(looks):.0f} ms, the slowest "
        figure += f"{1000 * max(looks):.0f} ms; {stored['queries']} queries"
        work = f"the grid of {STUDENTS} students by {EXERCISES} exercises"
        yield Measurement(work, figure, "300 ms", max(looks) <= GRID_SECONDS)
        yield lesson.errors([site.log])


async def _rush(url: str, room: dict[str, Any]) -> tuple[list[tuple[float, float]], list[float]]:
    async def ask(key: str, path: str, form: object, words: str) -> tuple[float, float]:
        headers = {"X-CSRFToken": TOKEN, "Origin": url} | ({"HX-Request": "true"} if form else {})
        cookies, began = {"csrftoken": TOKEN, "sessionid": key}, time.monotonic()
        async with (
            aiohttp.ClientSession(url, headers=headers, cookies=cookies) as http,
            asyncio.timeout(PATIENCE),
            http.request("POST" if form else "GET", path, data=form) as answer,
        ):
            if words not in await answer.text():
                return began, float("inf")
        return began, time.monotonic() - began

    async def hand_in(key: str, form: dict[str, str]) -> tuple[float, float]:
        path = f"{room['url']}{EXERCISES}/"
        due = room["deadline"] - rng.uniform(MARGIN, RUSH_SECONDS)
        await asyncio.sleep(due - DRAFT_SECONDS - time.time())
        draft = asyncio.create_task(ask(key, path, form | {"draft": ""}, ""))
        await asyncio.sleep(due - time.time())
        return (await asyncio.gather(ask(key, path, form, "Handed in"), draft))[0]

    rng = random.Random(0)
    hand_ins = await asyncio.gather(*(hand_in(key, form) for key, form in room["forms"]))
    looks = [await ask(room["teacher"], room["url"], None, "In all") for _ in range(LOOKS)]
    return hand_ins, [seconds for _, seconds in looks]

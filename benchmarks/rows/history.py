"""How fast a history of 10,000 games is listed."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measurement import Measurement, Options
from tests.random_games import KINDS, random_record
from tests.served_site import CHECKOUT, environment

GAMES, DISTINCT = 10_000, 1000
PAGES = 7
QUERIES = ["", "q=ann+bob", "opponent=imported&since=2020-01-01"] + [f"game={k}" for k in KINDS]


def measure(options: Options) -> Iterator[Measurement]:
    # Django is set up in a process of its own, on an empty database.
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", __name__]
        figures = subprocess.check_output(command, cwd=CHECKOUT, env=environment(Path(folder)))
    for query, line in zip(QUERIES, figures.splitlines(), strict=True):
        milliseconds, queries = map(int, line.split())
        figure = f"{milliseconds} ms of CPU, {queries} queries"
        yield Measurement(query or "every game", figure, "100 ms at most", milliseconds <= 100)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "advsearch_site.settings"
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from games.files.importing import import_records
    from games.models import User

    call_command("migrate", verbosity=0)
    owner, client = User.objects.create_user("ada"), Client(SERVER_NAME="localhost")
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    records = [random_record(KINDS[n % len(KINDS)], n, 110) for n in range(DISTINCT)]
    import_records(owner, records * (GAMES // DISTINCT))
    client.get("/history/?page=last")  # Templates are compiled on their first use.
    for number, query in enumerate(QUERIES):
        times = []
        for page in range(PAGES):
            with CaptureQueriesContext(connection) as queries:
                started = time.process_time()
                answer = client.get(f"/history/?{query}&page={2 + number * PAGES + page}")
                times.append(1000 * (time.process_time() - started))
            assert answer.text.count('class="entry"') == 20
        print(round(statistics.median(times)), len(queries))


if __name__ == "__main__":
    main()

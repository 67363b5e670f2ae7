"""Write the stored site anew, through a real server: `python -m tests.stored_site`."""

import json
import lzma
import os
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from advsearch_site.cli.django_setup import load_django
from tests.served_site import served_site
from tests.stored_site import stored


def make_timeless(path):
    """Whatever the clock says when it is opened, its visitors are signed in and its job is free."""
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
        database.execute("UPDATE games_longposition SET used = '2999-01-01'")
        database.execute("UPDATE games_job SET lease_until = '2000-01-01 00:00:00'")


def main(directory):
    for name in [name for name in os.environ if name.startswith("ADVSEARCH_")]:
        del os.environ[name]
    os.environ.update(
        ADVSEARCH_DATA_DIR=str(directory / "data"),
        ADVSEARCH_SECRET_KEY=stored.SECRET_KEY,
        DATABASE_URL="",
        REDIS_URL="",
    )
    load_django()
    from advsearch_site.database.backups import back_up
    from games.models import Job, User
    from tests.stored_site.filling import fill, leave_a_job_pending
    from tests.stored_site.listing import after_the_job, pages_of, public_pages

    with served_site(directory) as site:
        visitors = fill(site)
        owners = list(zip(visitors, User.objects.order_by("pk"), strict=True))
        pages = [*public_pages(), *(page for each in owners for page in pages_of(*each))]
        leave_a_job_pending(visitors[1])
        contents = back_up(directory / "backup")
        job = Job.objects.get(state__in=Job.PENDING)
        pages.append(after_the_job(visitors[1], job))
        faults = [(page.path, missing) for page in pages if (missing := page.missing_from(site))]
    assert not faults, faults
    make_timeless(directory / "backup")
    stored.DATABASE.write_bytes(lzma.compress((directory / "backup").read_bytes()))
    stored.PAGES.write_bytes(lzma.compress(json.dumps([asdict(page) for page in pages]).encode()))
    print(f"Stored {contents}, with {len(pages)} pages.")


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))

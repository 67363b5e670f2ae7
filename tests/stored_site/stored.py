"""A database that an earlier version wrote, and what that version's pages showed of it.

Once a version has been released its files here never change: a later schema needs a migration.
"""

import json
import lzma
import time
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from urllib.request import Request, urlopen

DATABASE = Path(__file__).with_name("site.sqlite3.xz")
PAGES = Path(__file__).with_name("pages.json.xz")
SECRET_KEY = "the key of the stored site, which guards nothing"
PASSWORD = "correct horse"
PATIENCE_SECONDS = 90


@dataclass(frozen=True)
class StoredPage:
    """Its facts are the data's own words and numbers, so they outlast a change of design."""

    cookie: str
    path: str
    facts: list[str]
    # A job that was pending must first finish, or a search be made.
    awaited: bool = False

    def text(self, site):
        request = Request(site.url + self.path, headers={"Cookie": self.cookie})
        with urlopen(request, timeout=PATIENCE_SECONDS) as answer:
            return answer.read().decode()

    def missing_from(self, site):
        deadline = time.monotonic() + PATIENCE_SECONDS * self.awaited
        while True:
            text = unescape(self.text(site))
            missing = [fact for fact in self.facts if fact not in text]
            if not missing or time.monotonic() > deadline:
                return missing
            time.sleep(0.1)


def stored_pages():
    return [StoredPage(**page) for page in json.loads(lzma.decompress(PAGES.read_bytes()))]


def unpack(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lzma.decompress(DATABASE.read_bytes()))
    return path


def faults_of(site):
    """The facts that the site fails to show, by page."""
    found = ((page.path, page.missing_from(site)) for page in stored_pages())
    return [(path, missing) for path, missing in found if missing]

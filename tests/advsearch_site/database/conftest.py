import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.served_site import ADVSEARCH, CHECKOUT, environment
from tests.stored_site import stored

MANUAL = (CHECKOUT / "docs/backups.md").read_text()


@dataclass
class Shell:
    """An administrator's terminal, in a directory whose `data` is the site's data directory."""

    directory: Path
    variables: dict

    def attempt(self, script, typed="", **variables):
        given = {"DATABASE_URL": "", "PYTHONPATH": str(CHECKOUT)} | self.variables | variables
        return subprocess.run(
            ["sh", "-ec", f'advsearch() {{ {shlex.join(ADVSEARCH)} "$@"; }}\n{script}'],
            cwd=self.directory,
            env=environment(self.directory / "data", **given),
            input=typed,
            capture_output=True,
            text=True,
            timeout=120,
            start_new_session=True,  # With no terminal, a password is read from `typed`.
        )

    def run(self, script, **options):
        done = self.attempt(script, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, script, **options):
        done = self.attempt(script, **options)
        (line,) = done.stderr.splitlines()
        assert (done.returncode, done.stdout) == (2, "")
        return line


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path, {"PATH": os.environ["PATH"]})


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    directory = tmp_path_factory.mktemp("migrated")
    stored.unpack(directory / "data/advsearch.sqlite3")
    (directory / "data/secret_key").write_text(stored.SECRET_KEY)
    Shell(directory, {}).run("advsearch manage migrate")
    return directory / "data"


@pytest.fixture
def database(shell, migrated):
    """The file of a site that has something of everything, with its key beside it."""
    return shutil.copytree(migrated, shell.directory / "data") / "advsearch.sqlite3"


@pytest.fixture
def manual():
    """The shell blocks under a heading of the manual."""

    def blocks(heading):
        section = MANUAL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
        return re.findall(r"```sh\n(.*?)```", section, re.DOTALL)

    return blocks

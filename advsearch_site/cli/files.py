"""The files that commands read and write."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from engine import InvalidInput

INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


@contextmanager
def writing(where: object) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise InvalidInput(f"cannot write {where}: {getattr(error, 'strerror', error)}.") from error

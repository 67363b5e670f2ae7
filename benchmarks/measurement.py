"""What a benchmark is given, and what it reports."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    reference: Path | None  # A folder of outside test sets.


@dataclass(frozen=True)
class Measurement:
    work: str
    figure: str
    target: str = ""
    holds: bool = True


class UnavailableError(Exception):
    """A peer or a test set is missing. The message says how to get it."""


Benchmark = Callable[[Options], Iterator[Measurement]]

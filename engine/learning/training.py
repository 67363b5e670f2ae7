"""A training run that can be interrupted, and its checkpoint."""

import lzma
import struct
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from msgspec import DecodeError

from engine.errors import InvalidInput
from engine.knowledge import files

SAVING_SHARE = 0.02  # Of a run's time, at most.
UNREADABLE = (ValueError, KeyError, TypeError, EOFError)
UNPACKABLE = (DecodeError, BadZipFile, lzma.LZMAError, struct.error)


class Training(ABC):
    """`plan` is a dataclass of the options that fix the run. `games` is how long to make it."""

    def __init__(self, plan: Any, games: int) -> None:
        self.plan = plan
        self.games = games
        self.played = 0

    @abstractmethod
    def step(self) -> str | None:
        """Play a game or a round of them, and learn. May return a word on how well it goes."""

    @abstractmethod
    def checkpoint(self) -> bytes:
        """The plan, and all that the next step depends on."""

    @abstractmethod
    def restore(self, checkpoint: bytes) -> object:
        """Take up the checkpoint's state, and return its plan."""

    def run(self, path: Path | None = None) -> Iterator[str | None]:
        """Take the remaining steps, going on from the checkpoint at `path` and keeping it there."""
        if path and path.exists():
            self._resume(path)
        elif path:
            self._save(path)
        due = 0.0
        while self.played < self.games:
            progress = self.step()
            now = time.monotonic()
            if path and (now >= due or self.played >= self.games):
                self._save(path)
                due = now + (time.monotonic() - now) / SAVING_SHARE
            yield progress

    def _save(self, path: Path) -> None:
        try:
            files.replace(path, self.checkpoint())
        except OSError as error:
            raise InvalidInput(f"cannot write {path}: {error.strerror}") from None

    def _resume(self, path: Path) -> None:
        try:
            plan = self.restore(path.read_bytes())
        except UNREADABLE + UNPACKABLE as error:
            raise InvalidInput(f"{path} is not a checkpoint of this kind of training") from error
        for name, value in asdict(self.plan).items():
            if (saved := getattr(plan, name)) != value:
                raise InvalidInput(
                    f"{path} holds a run with other options: {name} {saved}, not {value}"
                )
        if self.played > self.games:
            raise InvalidInput(f"{path} has {self.played} games, which is more than {self.games}")

"""What a benchmark is given, and what it reports."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from engine.catalogue import GAMES
from engine.game import Game
from engine.learning.programs import find_program


@dataclass(frozen=True)
class Options:
    reference: Path | None  # A folder of outside test sets.
    only: tuple[str, ...] = ()  # Names of games; empty for all.
    minutes: float = 1  # Of CPU time, for each match between settings of our own.
    peer_games: int | None = None  # In a match with a peer; None for as many as its target names.
    stockfish_elo: int = 2700
    remember: bool = False  # Whether we keep a memory from move to move against Stockfish.
    techniques: tuple[str, ...] = ()  # Those to match in the row `techniques`; empty for all.
    zebra: Path | None = None  # Zebra's program `scrzebra`, with its data beside it.
    peer: Path | None = None  # The opponent in the row `specialist`.

    def board_games(self) -> list[Game]:
        names = self.only or GAMES
        return [game for game in GAMES.values() if game.playable and game.name in names]

    def reference_file(self, name: str) -> Path:
        if self.reference is None or not (self.reference / name).is_file():
            raise UnavailableError(f"give --reference a folder that holds {name}")
        return self.reference / name


@dataclass(frozen=True)
class Measurement:
    work: str
    figure: str
    target: str = ""
    holds: bool = True


class UnavailableError(Exception):
    """A peer or a test set is missing. The message says how to get it."""


def peer_program(name: str, package: str) -> str:
    program = find_program(name)
    if not program:
        raise UnavailableError(f"install {package}, so that {name} is on PATH or in /usr/games")
    return program


Benchmark = Callable[[Options], Iterator[Measurement]]

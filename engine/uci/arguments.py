"""Reading the arguments of `position` and `go`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Any

from engine.algorithms.settings import MAX_NODES, MAX_SECONDS
from engine.errors import InvalidInput, quoted
from engine.interface import load_position
from engine.rules.position import Position

NULL_MOVE = "0000"
MOVES_LEFT = 22  # What the clock is shared among, when no time control comes sooner.
MAX_CLOCK_SHARE = 0.7
MIN_SECONDS = 0.001

_NUMBERS = ("wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate")
_KEYWORDS = (*_NUMBERS, "infinite", "ponder", "searchmoves")


def read_position(words: Sequence[str]) -> Position:
    """A GUI decides when a game is drawn, so repetitions and the fifty moves do not end it here."""
    split = words.index("moves") if "moves" in words else len(words)
    match words[:split]:
        case ["startpos", *_]:
            position = load_position("chess")
        case ["fen", *fields]:
            position = load_position("chess", " ".join(fields))
        case _:
            raise InvalidInput("position needs startpos or fen")
    for move in words[split + 1 :]:
        position = _after_null_move(position) if move == NULL_MOVE else position.play_on(move)
    return position.resumed()


def _after_null_move(position: Position) -> Position:
    board, side, castling, _, clock, number = position.text().split()
    counters = f"{int(clock) + 1} {int(number) + (side == 'b')}"
    try:
        return load_position(
            "chess", f"{board} {'b' if side == 'w' else 'w'} {castling} - {counters}"
        )
    except InvalidInput as error:
        raise InvalidInput(f"the null move cannot be played: {error}") from None


@dataclass(frozen=True, slots=True)
class Go:
    """The fields are the protocol's. Times are in milliseconds."""

    wtime: int | None = None
    btime: int | None = None
    winc: int = 0
    binc: int = 0
    movestogo: int = 0
    movetime: int | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    infinite: bool = False
    ponder: bool = False
    searchmoves: tuple[str, ...] = ()
    complaints: tuple[str, ...] = ()  # About what was left out.

    @classmethod
    def read(cls, words: Sequence[str]) -> "Go":
        fields: dict[str, Any] = {name: name in words for name in ("infinite", "ponder")}
        if "searchmoves" in words:
            rest = words[words.index("searchmoves") + 1 :]
            fields["searchmoves"] = tuple(takewhile(lambda word: word not in _KEYWORDS, rest))
        complaints = []
        for name, value in pairwise([*words, ""]):
            if name in _NUMBERS:
                try:
                    fields[name] = max(0, min(int(value), MAX_NODES))
                except ValueError:
                    complaints.append(f"{name} needs a whole number, not {quoted(value)}")
        return cls(**fields, complaints=tuple(complaints))

    def seconds(self, turn: int, overhead: int) -> float | None:
        """How long to think, leaving `overhead` on the clock for the GUI's own delays."""
        limits: list[float] = [] if self.movetime is None else [self.movetime]
        clock, increment = (self.btime, self.binc) if turn else (self.wtime, self.winc)
        if clock is not None:
            moves = min(self.movestogo or MOVES_LEFT, MOVES_LEFT)
            share = clock / moves + increment - overhead
            limits.append(min(share, MAX_CLOCK_SHARE * (clock - overhead)))
        if self.infinite or not limits:
            return None
        return max(MIN_SECONDS, min(min(limits) / 1000, MAX_SECONDS))

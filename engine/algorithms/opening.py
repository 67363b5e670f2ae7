"""The opening book's answer, in the shape of a search's. Only the root is entered."""

import time

from engine.algorithms.budget import Limit
from engine.algorithms.result import Result
from engine.algorithms.settings import Settings
from engine.knowledge.book import Book
from engine.rules.position import Position
from engine.trace.nodes import Conventions
from engine.trace.snapshot import Origin
from engine.trace.trace import Trace
from engine.trace.visits import Iteration


def from_book(book: Book, position: Position, settings: Settings, tracing: bool) -> Result | None:
    started = time.monotonic()
    chosen = book.choose(position, settings.seed)
    if chosen is None:
        return None
    codes = position._codes_by_text()
    lookup = Iteration(
        depth=chosen.depth,
        origin=Origin.BOOK,
        score=chosen.score,
        line=(codes[chosen.move],),
        nodes_before=0,
        nodes=1,
        leaves=1,
        seconds=time.monotonic() - started,
        most_moves_held=0,
        offered=tuple((codes[move.move], move.score) for move in book.moves(position)),
    )
    trace = Trace(position, Conventions(has_window=False), (lookup,), None, running=False)
    return Result.of(position, settings, lookup, lookup, Limit.END, trace if tracing else None)

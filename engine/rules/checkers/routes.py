"""Moves as people write them, and why one is refused."""

import re
from functools import lru_cache

from engine.errors import AmbiguousMove, IllegalMove, InvalidInput, quoted
from engine.rules.checkers.fen import SIDES, Setup
from engine.rules.checkers.squares import read_square, row_of

Route = tuple[int, ...]  # The squares that a piece stands on, from first to last.

_SEPARATORS = str.maketrans("-xX×:", "     ")
_DIGITS = re.compile(r"[0-9]+")
_MAX_LISTED = 4


def is_jump(route: Route) -> bool:
    return abs(row_of(route[0]) - row_of(route[1])) == 2


@lru_cache(maxsize=4096)  # Playing a move writes every legal one.
def route_text(route: Route) -> str:
    return ("x" if is_jump(route) else "-").join(map(str, route))


def read_route(text: str, legal: list[Route], setup: Setup) -> Route:
    """Older books write jumps with a dash, and most leave out the squares on the way."""
    words = text.rstrip("!?*").translate(_SEPARATORS).split()
    if len(words) < 2 or not all(map(_DIGITS.fullmatch, words)):
        raise InvalidInput(f"{quoted(text)} is not a move: write 11-15, or 1x10x17 for a jump")
    typed = tuple(map(read_square, words))
    if typed in legal:
        return typed
    readings = [route for route in legal if _abbreviates(typed, route)]
    if len(readings) > 1:
        message = f"{quoted(text)} is ambiguous: it could be {_either(readings)}"
        raise AmbiguousMove(message, [route_text(route) for route in readings])
    if not readings:
        raise IllegalMove(f"{quoted(text)} is not legal: {_fault(typed, legal, setup)}")
    return readings[0]


def _abbreviates(typed: Route, route: Route) -> bool:
    on_the_way = iter(route[1:-1])
    same_ends = (typed[0], typed[-1]) == (route[0], route[-1])
    return same_ends and all(square in on_the_way for square in typed[1:-1])


def _either(routes: list[Route]) -> str:
    listed = " or ".join(map(route_text, routes[:_MAX_LISTED]))
    return listed + " or another" * (len(routes) > _MAX_LISTED)


def _fault(typed: Route, legal: list[Route], setup: Setup) -> str:
    start, end = typed[0], typed[-1]
    if start not in setup.sides[setup.turn]:
        return f"{SIDES[setup.turn]} has no piece on {start}"
    if longer := [route for route in legal if route[: len(typed)] == typed]:
        return f"the jump must go on, as {_either(longer)}"
    is_man = start not in setup.kings
    for route in legal:
        if is_man and typed[: len(route)] == route and row_of(route[-1]) in (0, 7):
            return f"crowning ends the move, on {route[-1]}"
    if is_jump(legal[0]):
        return f"a capture is compulsory: {_either(legal)}"
    if any(end in side for side in setup.sides):
        return f"square {end} is taken"
    if is_man and (row_of(end) - row_of(start)) * (-1 if setup.turn else 1) < 0:
        return "only a king moves backwards"
    return "a piece moves one square diagonally, or jumps over a rival"

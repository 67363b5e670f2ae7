"""Positions and settings as query strings. A link is a copy of both, and names no game or user."""

import hashlib
import json
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from urllib.parse import urlencode

from django.urls import reverse
from django.utils import timezone

from engine import InvalidInput, Position, Settings, new_game, resolve
from engine.catalogue import Game, game_named
from engine.errors import quoted
from engine.lab_links import Query as Query
from engine.lab_links import joined_moves, link, settings_fields
from engine.rules.tree import Tree
from engine.rules.typed import exact_text
from games.accounts.addresses import current_address
from games.accounts.limits import LINKED_BYTES
from games.lab.trees.typed_tree import read_number
from games.models import LongPosition
from games.plugins.installation import is_plugin

# Mail programs and proxies cut links at about 2,000 characters.
MAX_POSITION_LENGTH = 1400
MAX_X_LENGTH = 100
# A clock would make each visit to a link a different search, so a node limit stands in for it.
NODES_FOR_A_CLOCK = 100_000


def explorer_url(position: Position, settings: Settings | None = None, **view: str) -> str:
    """Without settings, the game's strongest. `view` is the explorer's own: `step`, `labels`."""
    chosen = settings_query(position, settings) if settings else {}
    return lab_url("lab:explorer", position_query(position) | chosen | view)


def compare_url(position: Position, first: Settings, second: Settings) -> str:
    both = settings_query(position, first, "a-") | settings_query(position, second, "b-")
    return lab_url("lab:compare", position_query(position) | both)


def lab_url(view_name: str, query: Mapping[str, str | list[str]]) -> str:
    return link(reverse(view_name), query)


def position_query(position: Position) -> Query:
    """The history goes too: repetitions are draws, so it is part of what is searched."""
    return start_query(position.game, position.start or "", position.history)


def start_query(game: str, start: str, history: Sequence[str] = ()) -> Query:
    parts = {"start": start, "moves": joined_moves(history)}
    if len(urlencode(parts)) <= MAX_POSITION_LENGTH:
        return {name: text for name, text in ({"game": game} | parts).items() if text}
    return {"game": game, "saved": saved(**parts)}


def saved(start: str, moves: str) -> str:
    """The digest under which they are kept, for a link that has no room for them."""
    parts = {"start": start, "moves": moves}
    digest = hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
    if not _still_wanted(digest):
        LINKED_BYTES.spend(
            current_address.get(), sum(len(text.encode()) for text in parts.values())
        )
        LongPosition.objects.get_or_create(digest=digest, defaults=parts)
    return digest


def read_saved(digest: str) -> tuple[str, str]:
    """What `saved` was given. Raises InvalidInput."""
    if not (digest.isalnum() and _still_wanted(digest)):
        raise InvalidInput("this link's position is not on this server, or it was cut short")
    return LongPosition.objects.values_list("start", "moves").get(digest=digest)


def split_moves(game: str, text: str) -> list[str]:
    """What `joined_moves` was given."""
    moves = text.split(",") if text else []
    return [move.replace(" ", ",") for move in moves] if is_plugin(game) else moves


def read_position(query: Mapping[str, str]) -> Position:
    """With the link's `x`, if it has one, in place of an unknown leaf. Raises InvalidInput."""
    start, moves = query.get("start", ""), query.get("moves", "")
    if digest := query.get("saved"):
        start, moves = read_saved(digest)
    position = _played(game_named(query.get("game", "tree")), start, moves)
    return given(position, read_x(query["x"])) if query.get("x") else position


def read_x(text: str) -> float:
    """Raises InvalidInput."""
    with suppress(InvalidInput):
        if len(text) <= MAX_X_LENGTH and math.isfinite(x := read_number(text)):
            return x
    raise InvalidInput(
        f"the value of x must be a finite number, such as 3, −2.5 or 1/3, and not {quoted(text)}"
    )


def x_text(x: float) -> str:
    """As by hand, if that is read back as the same number."""
    text = exact_text(x).replace("−", "-")
    return text if read_number(text) == x else repr(x)


def given(position: Position, x: float) -> Position:
    """Raises InvalidInput if it has no unknown leaf."""
    return _given(position, position.start, tuple(position.history), x)


@lru_cache(maxsize=16)
def _given(position: Position, start: str, history: tuple[str, ...], x: float) -> Position:
    """Equal positions may differ in their start and history, so those are part of the key."""
    if not isinstance(position, Tree):
        raise InvalidInput("x is the value of a typed tree's unknown leaf, and a game has none")
    return position.given(x)


def _still_wanted(digest: str) -> bool:
    """Whether the position is stored. If so it is marked as used, with one write a day at most."""
    row, today = LongPosition.objects.filter(digest=digest), timezone.localdate()
    used = row.values_list("used", flat=True).first()
    if used is not None and used < today:
        row.update(used=today)
    return used is not None


@lru_cache(maxsize=16)
def _played(game: Game, start: str, moves: str) -> Position:
    """Every step of a search asks for its position again, and a tree may be a megabyte."""
    position = tree_of(start) if game.name == Tree.game else new_game(game.name, start or None)
    for move in filter(None, split_moves(game.name, moves)):
        position = position.play_on(move)
    return position.resumed()  # An imported game may have gone on from a draw.


@lru_cache(maxsize=4)
def tree_of(text: str) -> Position:
    """A page shares it with the jobs of its searches, which take less time than reading it."""
    return new_game(Tree.game, text or None)


def settings_query(position: Position, settings: Settings, prefix: str = "") -> Query:
    if settings.seconds is not None:
        settings = replace(settings, seconds=None, nodes=settings.nodes or NODES_FOR_A_CLOCK)
    return settings_fields(resolve(position, settings), prefix)

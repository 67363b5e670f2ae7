"""Putting the games of a file into a visitor's history."""

import hashlib
from collections.abc import Sequence

import msgspec
from django.db import transaction

from engine.records import Record
from games.accounts.room import check_room
from games.models import Game, User

SEARCHED_TAGS = ("Event", "Site", "Date", "EventDate", "Opening", "ECO")


def import_records(owner: User, records: Sequence[Record]) -> list[Game]:
    """The games that are new. A file can be mended and sent again without doubling the rest."""
    games = [_game_of(owner, record) for record in records]
    with transaction.atomic():
        owner.lock()
        known = set(owner.games.exclude(digest="").values_list("digest", flat=True))
        new = [game for game in games if game.digest not in known]
        check_room(owner, len(new))
        # The history lists the latest first, and should list these in the file's order.
        Game.objects.bulk_create(reversed(new), batch_size=200)
    return new


def describe(game: Game) -> None:
    """Fill in what the history shows of an imported game, and searches in."""
    players = [name or side for side, name in game.players]
    game.opponent = " – ".join(name[:90] for name in players) if any(game.names) else ""
    words = [*game.names, game.reason, *(game.tags.get(name, "") for name in SEARCHED_TAGS)]
    game.keywords = " ".join(words).casefold()


def _game_of(owner: User, record: Record) -> Game:
    game = Game(
        owner=owner,
        kind=record.game,
        start=record.start,
        moves=list(record.moves),
        plies=len(record.moves),
        seats=[None, None],
        outcome=record.outcome,
        reason=_reason(record),
        names=list(record.names),
        tags=dict(record.tags),
        notes=msgspec.to_builtins(record.notes),
        digest=hashlib.sha256(msgspec.json.encode(record, order="sorted")).hexdigest()[:32],
    )
    describe(game)
    return game


def _reason(record: Record) -> str:
    if record.outcome is None:
        return ""
    told = record.tags.get("Termination", "")
    is_telling = told.lower() not in ("", "normal") and len(told) <= 100
    return record.ending or (told if is_telling else "as recorded")

"""Putting the games of a file into a visitor's history."""

import hashlib
import re
from collections.abc import Sequence

import msgspec
from django.db import transaction

from engine.records import Note, Record
from engine.records.notes import united
from games.accounts.quota import check_quota
from games.files.exports import notes_of
from games.models import Game, User
from games.models.derived_fields import fill_derived
from games.models.game import MAX_REASON_LENGTH


def import_records(owner: User, records: Sequence[Record]) -> list[Game]:
    """The games that are new. Another copy of a game, in the history or in the same file, only
    adds its notes to the first, so a file can be mended and sent again."""
    games: dict[str, Game] = {}
    for record in records:
        game = _game_of(owner, record)
        if games.setdefault(game.digest, game) is not game:
            add_notes(games[game.digest], game)
    # Before the lock is taken, since it is slow.
    had = set(owner.games.filter(digest__in=games).values_list("digest", flat=True))
    for digest in games.keys() - had:
        fill_derived(games[digest])
    with transaction.atomic():
        owner.lock()
        copies = owner.games.filter(digest__in=games).only("owner", "digest", "notes")
        known = {game.digest: game for game in copies}
        new = [game for digest, game in games.items() if digest not in known]
        check_quota(owner, len(new))
        for digest in had - known.keys():  # It has just been deleted.
            fill_derived(games[digest])
        annotated = [game for digest, game in known.items() if add_notes(game, games[digest])]
        Game.objects.bulk_update(annotated, ["notes"], batch_size=200)
        # The history lists the latest first, and should list these in the file's order.
        Game.objects.bulk_create(reversed(new), batch_size=200)
    return new


def add_notes(game: Game, copy: Game) -> bool:
    """Give `game` the notes that only its copy has, and say whether there were any."""
    ours, theirs = notes_of(game), notes_of(copy)
    if ours == theirs:
        return False
    notes = united([*_unflattened(game, theirs), *_unflattened(copy, ours)])
    game.notes = msgspec.to_builtins(notes)
    return notes != united(ours)


def _unflattened(game: Game, others: Sequence[Note]) -> list[Note]:
    """Its notes. One that was stored without `variations` has them in its text, in brackets, and
    gives way to the same note with real ones."""
    branched = {
        (note.ply, _outside_brackets(note.text)): note for note in others if note.variations
    }
    return [
        note
        if "variations" in stored
        else branched.get((note.ply, _outside_brackets(note.text)), note)
        for stored, note in zip(game.notes, notes_of(game), strict=True)
    ]


def _outside_brackets(text: str) -> str:
    depth = 0
    outside: list[str] = []
    for piece in re.split(r"([()])", text):
        depth += piece == "("
        outside += [] if depth else piece.split()
        depth -= piece == ")" and depth > 0
    return " ".join(outside)


def digest_of(game: Game) -> str:
    """The same for every copy of a game. Notes do not make it another, nor does a win's size."""
    winner = game.outcome and (1 if game.outcome > 0 else -1)
    identity = [game.kind, game.start, game.moves, game.names, game.tags, winner]
    return hashlib.sha256(msgspec.json.encode(identity, order="sorted")).hexdigest()[:32]


def _game_of(owner: User, record: Record) -> Game:
    game = Game(
        owner=owner,
        kind=record.game,
        start=record.start,
        moves=list(record.moves),
        seats=[None, None],
        outcome=record.outcome,
        reason=_reason(record),
        names=list(record.names),
        tags=dict(record.tags),
        notes=msgspec.to_builtins(record.notes),
    )
    game.digest = digest_of(game)
    return game


def _reason(record: Record) -> str:
    if record.outcome is None:
        return ""
    told = record.tags.get("Termination", "")
    is_telling = told.lower() not in ("", "normal") and len(told) <= MAX_REASON_LENGTH
    return record.ending[:MAX_REASON_LENGTH] or (told if is_telling else "as recorded")

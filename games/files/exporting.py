"""A logged game as a file will hold it."""

from collections.abc import Iterator

import msgspec

from engine.records import Note, Record
from games.models import Game
from games.review import marks_of


def record_of(game: Game) -> Record:
    first, second = game.names or [_name(game, side) for side in range(2)]
    return Record(
        game=game.kind,
        start=game.start,
        moves=tuple(game.moves),
        names=(first, second),
        outcome=game.outcome,
        tags=game.tags if game.imported else _own_tags(game),
        notes=(*notes_of(game), *_marks(game)),
    )


def notes_of(game: Game) -> tuple[Note, ...]:
    return msgspec.convert(game.notes, tuple[Note, ...])


def _marks(game: Game) -> Iterator[Note]:
    marks = marks_of(game)
    positions = game.positions() if marks else []
    for index, mark in marks.items():
        text = f"{mark.judgement.value.title()}. {positions[index].label(mark.better)} was best."
        yield Note(index + 1, text, mark.judgement.glyph, mark.better)


def _name(game: Game, side: int) -> str:
    if seat := game.seats[side]:
        return f"advsearch, {seat['name']}"
    if side != game.human_side:
        return ""
    return "Guest" if game.owner.is_guest else game.owner.username


def _own_tags(game: Game) -> dict[str, str]:
    return {"Site": "advsearch", "Date": f"{game.created:%Y.%m.%d}", "Termination": game.reason}

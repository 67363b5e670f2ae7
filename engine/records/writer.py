"""Writing a file of games."""

from collections.abc import Sequence

from engine.errors import InvalidInput
from engine.records.mat_writer import write_match
from engine.records.notations import notation_of
from engine.records.pgn_layout import write_bare, write_tagged
from engine.records.record import Format, Record


def usual_format(game: str) -> Format:
    return notation_of(game).formats[0]


def write_games(records: Sequence[Record], chosen: Format | None = None) -> str:
    """In the first game's usual format, unless one is chosen. Raises InvalidInput."""
    if not records:
        raise InvalidInput("there is no game to write")
    chosen = chosen or usual_format(records[0].game)
    write = write_bare if chosen is Format.BARE else write_tagged
    texts = []
    for number, record in enumerate(records, 1):
        notation = notation_of(record.game)
        try:
            if chosen not in notation.formats:
                title, names = notation.game.title, " or ".join(f.value for f in notation.formats)
                raise InvalidInput(f"{title} is written as {names}, not {chosen.value}")
            if chosen is not Format.MAT:
                texts.append(write(record, notation))
        except InvalidInput as error:
            raise InvalidInput(f"game {number}: {error}") from None
    if chosen is Format.MAT:
        return write_match(records)
    if chosen is not Format.BARE:
        return "\n".join(texts)
    # Lines of one move each would be read as one game.
    gap = "\n" if any(len(record.moves) > 1 for record in records) else "\n\n"
    return gap.join(texts) + "\n"

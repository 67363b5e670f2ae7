"""Reading and writing a game in PGN's layout, in any game's notation."""

from collections.abc import Iterable, Iterator

from engine.errors import InvalidInput
from engine.interface import new_game
from engine.records.notation import Notation
from engine.records.passages import GLYPHS, Passage
from engine.records.record import (
    MOST_PLIES,
    FaultError,
    Note,
    Record,
    conclusion,
    merged,
    one_line,
    refused_move,
)
from engine.records.tags import other_tags, write_tag
from engine.rules.position import Position

LINE_WIDTH = 79
ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}

_NO_BRACES = str.maketrans("{}", "()")


def read_passage(passage: Passage, notation: Notation) -> Record:
    """Raises FaultError."""
    game = notation.game
    try:
        notation.check(passage.tags)
    except InvalidInput as error:  # This outranks any other notation's objection to a move.
        raise FaultError(passage.line, str(error), MOST_PLIES) from None
    try:
        start = new_game(game.name, passage.tags.get("FEN") or None)
    except InvalidInput as error:
        raise FaultError(passage.line, str(error), -1) from None
    last, plies = _replay(passage, notation, start)
    claims = [notation.outcome(text) for text in (passage.tags.get("Result", ""), passage.result)]
    tags = {name.lower(): value for name, value in passage.tags.items()}
    first, second = (tags.get(side.lower(), "") for side in game.sides)
    return Record(
        game.name,
        start.text(),
        last.history,
        (first, second),
        *conclusion(last, next((claim for claim in claims if claim is not None), None)),
        other_tags(passage.tags, game.sides),
        merged([Note(plies[words], text, glyph) for words, text, glyph in passage.remarks]),
    )


def _replay(passage: Passage, notation: Notation, start: Position) -> tuple[Position, list[int]]:
    """The last position, and the ply reached after each number of words."""
    position, plies = start, [0]
    for word in passage.words:
        move = word.text
        try:
            for move in notation.moves_in(word, passage.words):
                position = notation.play(position, move)
        except InvalidInput as error:
            made = len(position.history)
            if passage.numbered:
                number = notation.first_number(start) + (made + start.turn) // 2
            else:
                number = made - position.history.count("pass") + 1
            cause = refused_move(notation.game.sides[position.turn], number, move, error)
            raise FaultError(word.line, cause, made) from None
        plies.append(len(position.history))
    return position, plies


def write_tagged(record: Record, notation: Notation) -> str:
    start = new_game(record.game, record.start)
    result = "*" if record.outcome is None else ("0-1", "1/2-1/2", "1-0")[_sign(record.outcome) + 1]
    sides = notation.game.sides
    tags = ROSTER | {side: name or "?" for side, name in zip(sides, record.names, strict=True)}
    tags |= {"Result": result} | notation.identity() | other_tags(record.tags, sides)
    if start != new_game(record.game):
        tags |= {"SetUp": "1", "FEN": record.start}
    header = [write_tag(name, value) for name, value in tags.items()]
    return "\n".join([*header, "", *_wrapped([*_movetext(record, notation, start), result]), ""])


def write_bare(record: Record, notation: Notation) -> str:
    if new_game(record.game, record.start) != new_game(record.game):
        raise InvalidInput("a bare string cannot hold a starting position: use the tagged format")
    if not record.moves:
        raise InvalidInput("a bare string cannot hold a game with no moves: use the tagged format")
    return "".join(notation.labels(record))


def _movetext(record: Record, notation: Notation, start: Position) -> Iterator[str]:
    notes = {note.ply: note for note in merged(record.notes)}
    positions = record.positions() if any(note.better for note in notes.values()) else []
    if 0 in notes:
        yield _comment(notes[0].text)
    needs_number = True
    for index, label in enumerate(notation.labels(record)):
        rounds, side = divmod(index + start.turn, 2)
        number = f"{notation.first_number(start) + rounds}{'...' if side else '.'}"
        note = notes.get(index + 1, Note(index + 1))
        if label:
            yield f"{number} {label}" if needs_number or not side else label
        if notation.is_annotated and note.glyph in GLYPHS:
            yield f"${GLYPHS.index(note.glyph) + 1}"
        yield _comment(note.text)
        if notation.is_annotated and note.better:
            yield f"({number} {positions[index].label(note.better)})"
        needs_number = not label or (notation.is_annotated and bool(note.text or note.better))


def _comment(text: str) -> str:
    """PGN has no way to escape a brace."""
    return f"{{{one_line(text).translate(_NO_BRACES)}}}" if text else ""


def _wrapped(tokens: Iterable[str]) -> list[str]:
    """No comment is broken, so that none of its words can begin a line and be taken for a tag."""
    lines: list[str] = []
    for token in filter(None, tokens):
        if lines and len(lines[-1]) + len(token) < LINE_WIDTH:
            lines[-1] += " " + token
        else:
            lines.append(token)
    return lines


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)

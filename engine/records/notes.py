"""What a file says of a game's moves: comments, marks, and a tree of variations."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from engine.errors import InvalidInput
from engine.records.glyphs import GLYPHS, MAX_NAG, NAGS
from engine.rules.position import Position

MAX_NESTING = 40  # Of variations within variations.
NO_BRACES = str.maketrans("{}", "()")  # PGN has no way to escape a brace.


@dataclass(frozen=True, slots=True)
class Note:
    """What is said of the move that reached `ply`. At ply 0, it is said before the first move."""

    ply: int
    text: str = ""
    glyph: str = ""  # The mark on the move, such as "?!".
    nags: tuple[int, ...] = ()  # Any other marks, such as 18 for "+-".
    variations: tuple["Variation", ...] = ()  # Each could have been played in place of the move.

    @property
    def marks(self) -> tuple[int, ...]:
        """All of them, as NAGs."""
        return (NAGS[self.glyph], *self.nags) if self.glyph else self.nags


@dataclass(frozen=True, slots=True)
class Variation:
    moves: tuple[str, ...]  # As `Position.history` has them.
    notes: tuple[Note, ...] = ()  # Their plies count from the variation's start.


def merged(notes: Iterable[Note]) -> tuple[Note, ...]:
    """One note a ply, in order, with all that each had. The first mark on the move leads."""
    return _by_ply(notes, _sum)


def united(notes: Iterable[Note]) -> tuple[Note, ...]:
    """As `merged`, for notes from several copies of a game: what they share is kept once."""
    return _by_ply(notes, _union)


def _by_ply(notes: Iterable[Note], join: Callable[[list[Note]], Note]) -> tuple[Note, ...]:
    by_ply: dict[int, list[Note]] = {}
    for note in notes:
        if note != Note(note.ply):
            by_ply.setdefault(note.ply, []).append(note)
    return tuple(join(group) for _, group in sorted(by_ply.items()))


def _sum(group: list[Note]) -> Note:
    texts = [note.text for note in group if note.text]
    return _note(group, texts, [each for note in group for each in note.variations])


def _union(group: list[Note]) -> Note:
    texts: list[str] = []
    lines: dict[tuple[str, ...], list[Note]] = {}
    for note in group:
        if note.text and not _includes(" ".join(texts), note.text):
            texts = [*(text for text in texts if not _includes(note.text, text)), note.text]
        for variation in note.variations:
            lines.setdefault(variation.moves, []).extend(variation.notes)
    return _note(group, texts, [Variation(moves, united(said)) for moves, said in lines.items()])


def _includes(text: str, part: str) -> bool:
    return f" {part} ".translate(NO_BRACES) in f" {text} ".translate(NO_BRACES)


def _note(group: list[Note], texts: list[str], variations: list[Variation]) -> Note:
    marks = dict.fromkeys(nag for note in group for nag in note.marks)
    glyph = next((GLYPHS[nag - 1] for nag in marks if 0 < nag <= len(GLYPHS)), "")
    nags = tuple(nag for nag in marks if nag != NAGS.get(glyph))
    return Note(group[0].ply, " ".join(texts), glyph, nags, tuple(variations))


def check_notes(notes: Sequence[Note], positions: Sequence[Position], depth: int = 0) -> None:
    """Raises InvalidInput, unless a file could have said this of the line of `positions`."""
    for note in notes:
        is_marked_well = note.glyph in ("", *GLYPHS) and all(0 <= n <= MAX_NAG for n in note.nags)
        can_vary = note.ply > 0 and depth < MAX_NESTING and all(v.moves for v in note.variations)
        if not (is_marked_well and 0 <= note.ply < len(positions)):
            raise InvalidInput("a comment does not fit the game")
        if note.variations and not can_vary:
            raise InvalidInput("a variation does not fit the game")
        for variation in note.variations:
            line = [positions[note.ply - 1]]
            for move in variation.moves:
                line.append(line[-1].play_on(move))
            if line[-1].history[-len(variation.moves) :] != variation.moves:
                raise InvalidInput("a variation is not in the engine's notation")
            check_notes(variation.notes, line, depth + 1)

import re

from django import template

from engine.records import Format
from engine.records.notations import notation_of
from games.files.exporting import notes_of
from games.models import Game

register = template.Library()

_COMMAND = re.compile(r"\[%[^\[\]]*\]")  # Clocks and arrows, which programs leave for programs.


@register.filter
def formats(kind: str) -> tuple[Format, ...]:
    return notation_of(kind).formats


@register.simple_tag
def note_at(game: Game, ply: int) -> str:
    """What the game's file said of the move that reached `ply`."""
    said = (f"{note.glyph} {note.text}" for note in notes_of(game) if note.ply == ply)
    return _COMMAND.sub("", " ".join(said)).strip()

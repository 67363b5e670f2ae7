"""Game files, in and out. docs/files.md is the manual."""

from engine.records.notes import Note, Variation
from engine.records.pasted_text import read_pasted
from engine.records.reader import MAX_BYTES, MAX_GAMES, Reading, decode, read_games
from engine.records.record import Format, Record, Refusal
from engine.records.writer import usual_format, write_games

__all__ = [
    "MAX_BYTES",
    "MAX_GAMES",
    "Format",
    "Note",
    "Reading",
    "Record",
    "Refusal",
    "Variation",
    "decode",
    "read_games",
    "read_pasted",
    "usual_format",
    "write_games",
]

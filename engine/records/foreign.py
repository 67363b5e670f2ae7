"""Formats and games that are not read here, recognised so that a refusal can name them."""

import re
from collections.abc import Sequence

from engine.errors import InvalidInput

_UNPACK = "unpack it, and give the games in it"
_EXPORT = "export the games as PGN, PDN or .mat"
_COPY = "copy the games out of it as plain text"

# By a file's first bytes.
_BINARY = (
    (rb"PK\x03\x04", "a zip file or an office document", f"{_UNPACK} as plain text"),
    (rb"\x1f\x8b|BZh\d|\x28\xb5\x2f\xfd|\xfd7zXZ|7z\xbc\xaf|Rar!", "a compressed file", _UNPACK),
    (rb"%PDF-", "PDF", _COPY),
    (rb"\xd0\xcf\x11\xe0", "an office document", _COPY),
    (rb"RGMH", "eXtreme Gammon’s own format", "export the match as .mat"),
    (rb"Scid\.s[ign]", "a Scid database", "export the games as PGN"),
)
_TEXTS = (
    (r"\(\s*;\s*GM\[Othello", "GGF", "give the moves as a transcript, such as f5d6c3"),
    (r"\(\s*;\s*[A-Z]{1,2}\[", "SGF", "export a backgammon match as .mat"),
    (r"\{\\rtf", "RTF", _COPY),
    (r"(?i:<!doctype html|<html)", "a web page", _COPY),
    (r"<\?xml", "XML", _EXPORT),
    (r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:', "JSON", _EXPORT),
    (r"Score is \d+-\d+ in a", "FIBS’s oldmoves format", "export the match as .mat"),
)

_DARK = "(?:[aceg][1357]|[bdfh][2468])"
_LETTERED_MOVE = re.compile(rf"(?i){_DARK}(?:[-x:]{_DARK})+")
_NUMBERED_MOVE = re.compile(r"(\d\d?)(?:[-x:](\d\d?))+")
_WHITE_OPENS = re.compile(r"2[1-4]-(?:1[7-9]|20)|3[1-5]-(?:2[6-9]|30)")
_ENGLISH_SQUARES = 32
_LARGEST_BOARD = 72


def check_bytes(data: bytes) -> None:
    for start, name, remedy in _BINARY:
        if re.match(start, data):
            raise InvalidInput(f"{name} is not read: {remedy}")


def check_text(text: str) -> None:
    for start, name, remedy in _TEXTS:
        if re.match(rf"\s*+{start}", text):
            raise InvalidInput(f"{name} is not read: {remedy}")


def other_draughts(words: Sequence[str], *, from_start: bool) -> str:
    """How the first words of a game that could not be read show another kind of draughts, or ""."""
    if words and all(map(_LETTERED_MOVE.fullmatch, words)) and _is_diagonal(words[0].lower()):
        return "its squares have letters, as in Russian or Brazilian draughts"
    moves = [match for word in words if (match := _NUMBERED_MOVE.fullmatch(word))]
    if not moves or len(moves) < len(words):
        return ""
    # One number too high is more likely a slip.
    beyond = sum(_ENGLISH_SQUARES < int(n) <= _LARGEST_BOARD for m in moves for n in m.groups())
    if beyond > 1:
        return "its board has more than 32 squares, as in international draughts"
    if from_start and _WHITE_OPENS.fullmatch(words[0]):
        return "White moves first, as in international, Italian or Spanish draughts"
    return ""


def _is_diagonal(move: str) -> bool:
    return abs(ord(move[0]) - ord(move[3])) == abs(int(move[1]) - int(move[4]))

"""Cutting text in PGN's layout into games, without knowing yet which game they are.

python-chess's reader is not used. It skips what it does not know, so that `nf3` is read as a
pawn's move, and it ends a game at any empty line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.errors import quoted
from engine.records.record import FaultError, one_line
from engine.records.tags import TAG, read_tag
from engine.rules.typed import plain

GLYPHS = ("!", "?", "!!", "??", "!?", "?!")  # Also written $1 to $6.
RESULTS = {"1-0": 1, "2-0": 1, "0-1": -1, "0-2": -1, "*": None} | dict.fromkeys(
    ("1/2-1/2", "½-½", "0.5-0.5", "1/2", "1-1"), 0
)

_TOKEN = re.compile(
    rf"(?P<tag>{TAG})|(?P<bad_tag>\[.*)"
    # A comment that lacks its brace must not swallow the games that follow it.
    r'|\{(?P<comment>(?:[^}\n]|\n(?![ \t]*\[\w+ +"))*+)(?P<brace>\})?'
    r"|;(?P<remark>.*)|^[%#].*|(?P<newline>\n)|(?P<open>\()|(?P<close>\))"
    r"|(?P<number>(?:\d{1,3}|1\d{3}(?=\.+ ?\S))(?:[ \t]?[.…]+){1,2}(?!5-0\.5)|[.…]{2,}|…)"
    r"|(?P<word>\$\d{1,3}|[^\s{()\[,$]{1,4000}|\$)",
    re.MULTILINE,
)
_ASIDE = re.compile(r"\$\d+|\+/?[=-]|[=-]/?\+|[=±∓⩲⩱∞]|e\.?p\.?", re.IGNORECASE)


class Word(NamedTuple):
    text: str
    line: int


class Remark(NamedTuple):
    words_before: int
    text: str = ""
    glyph: str = ""


@dataclass(slots=True)
class Passage:
    """The text of one game."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    words: list[Word] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    result: str = ""
    numbered: bool = False
    fault: FaultError | None = None

    @property
    def is_bare(self) -> bool:
        """It has neither tags nor move numbers, and so ends with its line."""
        return not self.tags and not self.numbered

    @property
    def has_body(self) -> bool:
        return bool(self.words or self.result)

    def refuse(self, line: int, cause: str) -> None:
        self.fault = self.fault or FaultError(line, cause)


def passages(text: str) -> Iterator[Passage]:
    cutter = _Cutter(text)
    for token in _TOKEN.finditer(text):
        cutter.take(token)
        if cutter.finished:
            yield cutter.finished.pop()
    cutter.cut()
    yield from cutter.finished


class _Cutter:
    def __init__(self, text: str) -> None:
        self.text = text
        self.line = 1
        self.passage = Passage(1)
        self.finished: list[Passage] = []
        self.depth = 0  # Of variations.
        self.opened = (0, 0)  # The outermost one's offset and line.

    def take(self, token: re.Match[str]) -> None:
        kind = token.lastgroup
        if kind == "newline":
            self.line += 1
        elif kind in ("comment", "brace"):
            self.comment(token["comment"], is_closed=kind == "brace")
        elif kind in ("tag", "bad_tag"):
            self.tag(token)
        elif kind in ("open", "close"):
            self.bracket(token)
        elif self.depth:
            return
        elif kind == "word":
            self.word(token[0] if token[0].isascii() else plain(token[0], "a move").strip())
        elif kind == "number":
            self.number(token[0])
        elif kind == "remark":
            self.remark(token["remark"])

    def cut(self) -> None:
        if self.depth:
            self.passage.refuse(self.opened[1], "a variation is opened with ( and never closed")
        if self.passage.tags or self.passage.has_body or self.passage.fault:
            self.finished.append(self.passage)
        self.passage, self.depth = Passage(self.line), 0

    def tag(self, token: re.Match[str]) -> None:
        name, value = read_tag(token) if token["tag"] else ("", "")
        is_stray = not name and '"' not in token[0] and self.passage.has_body
        if not is_stray and (self.passage.has_body or name in {"Event"} & self.passage.tags.keys()):
            self.cut()
        if not self.passage.tags and not self.passage.has_body:
            self.passage.line, self.passage.remarks = self.line, []  # Those were the file's.
        if name:
            self.passage.tags[name] = value
        else:
            self.passage.refuse(self.line, f'{quoted(token[0])} is not a tag: write [Name "value"]')

    def comment(self, text: str, *, is_closed: bool) -> None:
        if not is_closed:
            self.passage.refuse(self.line, "a comment is opened with { and never closed")
        if not self.depth:
            self.remark(text)
        self.line += text.count("\n")

    def bracket(self, token: re.Match[str]) -> None:
        """A variation is kept as a comment."""
        if token["open"]:
            self.opened = self.opened if self.depth else (token.start(), self.line)
            self.depth += 1
        elif not self.depth:
            self.passage.refuse(self.line, "a ) closes no variation")
        else:
            self.depth -= 1
            if not self.depth:
                self.remark(re.sub("[{}]", "", self.text[self.opened[0] : token.end()]))

    def remark(self, text: str = "", glyph: str = "") -> None:
        self.passage.remarks.append(Remark(len(self.passage.words), one_line(text), glyph))

    def number(self, text: str) -> None:
        starts_again = text == "1." and len(self.passage.words) > 1
        if self.goes_past_result(text):
            self.passage.refuse(self.line, f"the moves go on after {self.passage.result}")
            self.passage.result = ""
        elif self.has_ended() or (starts_again and not self.passage.tags):
            self.cut()
        self.passage.numbered = True

    def goes_past_result(self, number: str) -> bool:
        """Without tags, a number on a new line may be the next in a list of games."""
        passage = self.passage
        if not (passage.result and passage.numbered and passage.words):
            return False
        is_attached = bool(passage.tags) or passage.words[-1].line == self.line
        return is_attached and number.rstrip(".… \t") not in ("", "1")

    def word(self, text: str) -> None:
        if text in RESULTS:
            if self.passage.tags or self.passage.words:
                self.passage.result = text
        elif text[:1] == "$" and text[1:] in list("123456"):
            self.remark(glyph=GLYPHS[int(text[1:]) - 1])
        elif text and not _ASIDE.fullmatch(text):
            self.move(text)

    def move(self, text: str) -> None:
        move = text.rstrip("!?")
        if move:
            if self.has_ended():
                self.cut()
            if not self.passage.tags and not self.passage.words:
                self.passage.line = self.line
            self.passage.words.append(Word(move, self.line))
        if text[len(move) :] in GLYPHS:
            self.remark(glyph=text[len(move) :])

    def has_ended(self) -> bool:
        passage = self.passage
        has_left_its_line = bool(passage.words) and passage.words[-1].line < self.line
        return bool(passage.result) or (passage.is_bare and has_left_its_line)

"""A position as people paste it: in any program's form, as an address, or as moves to play."""

import re
import sys
from itertools import chain, islice
from urllib.parse import parse_qsl, unquote

from engine.catalogue import game_named
from engine.errors import InvalidInput, quoted
from engine.interface import new_game
from engine.records import foreign
from engine.records.diagrams import from_diagram
from engine.records.notation import Notation
from engine.records.notations import notation_of
from engine.records.passages import Passage, passages
from engine.records.reading import joined, read_games
from engine.records.record import MAX_PLIES, extended
from engine.records.tagged import Replay
from engine.rules.position import Position
from engine.rules.typed import plain

MAX_DIAGRAM = 5_000  # Characters.
ADDRESS_FIELDS = ("fen", "xgid", "pos", "position", "pgn", "moves")

_ADDRESS = re.compile(r"(?i)(?:https?://[^\s/]+|(?:[a-z\d-]+\.)+[a-z]{2,})(?:[/?#].*)?")
_IN_PATH = re.compile(r"(?<=/pgn/).+|XGID=.+|(?<=/)(?:[1-8pnbrqkPNBRQK]{1,8}/){7}[^/]+")
_FILE = re.compile(r'(?m)^\s*(?:\[\s*(?!FEN\b)\w+\s+"|Game +\d+\s*$)')
_FEN_TAG = re.compile(r'\[\s*(?:SetUp\s*"[^"]*"|FEN\s*"([^"]*)")\s*\]')
_UCI_WORDS = re.compile(r"(?i)\A(?:position\s+)?(?:startpos\b|fen\b:?)|\bmoves\b:?")
# The frame of the board that Stockfish and the backgammon programs print beside a position.
_PICTURE = re.compile(r"\+(?:---\+|1[23]-)")
_MATCH_ID = re.compile(r"\n.*Match ID *: *")
_NUMBER = re.compile(r"(?<!\S)\d{1,4}[.)](?!\S)")
_ROLL = re.compile(r"(?<![\d/-])([1-6]{2})(?![\d/*-]):?")
_FIRST_WORD = re.compile(r"\s*(?:\d{1,4}(?:[ .…]*[.…)]\s*|\s+(?=[^\W\d])))?([^\s,!?]+)")
_SEVERAL = "this holds more than one game: give one of them"


def read_position(name: str, text: object = None) -> Position:
    """The game's initial position, or the one that `text` describes. Moves in the text become its
    history. A tree may also be a Python list, tuple, dict or array."""
    game = game_named(name)
    if text is None:
        return new_game(name)
    if not game.playable:
        return new_game(name, text if isinstance(text, str) else _python_source(text))
    pasted = plain(text, "a position").strip()
    return _read(notation_of(name), _in_address(pasted) if _ADDRESS.fullmatch(pasted) else pasted)


def _python_source(tree: object) -> str:
    import numpy  # It takes longer to load than the whole engine.

    if not isinstance(tree, list | tuple | dict | numpy.ndarray):
        raise InvalidInput(
            f"a tree is text, a list, a tuple, a dict or an array, not {quoted(tree)}"
        )
    try:
        with numpy.printoptions(threshold=sys.maxsize, floatmode="unique"):
            return repr(tree)
    except RecursionError:
        raise InvalidInput("this tree has too many levels") from None


def _in_address(address: str) -> str:
    """Nothing is fetched: the position has to be in the address itself."""
    path, query = re.split(r"[?]|$", address.partition("#")[0], maxsplit=1)
    fields = {name.lower(): value for name, value in parse_qsl(query)}
    if given := [fields[name] for name in ADDRESS_FIELDS if name in fields]:
        return "\n".join(given).replace("_", " ")
    if found := _IN_PATH.search(unquote(path)):
        return re.sub(r"_|\+(?=\S)", " ", found[0])
    raise InvalidInput(
        f"the address {quoted(address)} holds no position, and its page is not fetched: "
        "copy the position or the moves from that page"
    )


def _read(notation: Notation, text: str) -> Position:
    name = notation.game.name
    foreign.check_text(text)
    if _FILE.search(text):
        return _end_of_game(name, text)
    if len(text) < MAX_DIAGRAM:
        text = _MATCH_ID.sub(":", _FEN_TAG.sub(r"\1", text))
    text, keywords = _UCI_WORDS.subn(" ", text)
    text = text.strip()
    if found := notation.pasted.search(text[:MAX_DIAGRAM]):
        if _PICTURE.search(text):
            return new_game(name, found[0])
        if not found.start() and _has_moves(notation, rest := text[found.end() :]):
            return _after(notation, new_game(name, found[0]), rest)
    elif len(text) < MAX_DIAGRAM and (drawn := from_diagram(name, text)) is not None:
        return new_game(name, drawn)
    elif _has_moves(notation, text):
        return _after(notation, new_game(name), text)
    return new_game(name, None if keywords and not text else text)


def _has_moves(notation: Notation, text: str) -> bool:
    first = _FIRST_WORD.match(text)
    return first is not None and notation.word.fullmatch(first[1]) is not None


def _after(notation: Notation, start: Position, text: str) -> Position:
    if start.has_chance:  # Each roll is followed by its move, which has spaces in it.
        for step in filter(None, _ROLL.split(_NUMBER.sub(" ", text))):
            if move := step.strip(" ,;\r\n\t"):
                is_blocked = start.legal_moves() == ["pass"] and _ROLL.fullmatch(move)
                start = extended(start.play("pass") if is_blocked else start, move)
        return start
    found = list(islice(passages(text.replace("\r", "\n")), MAX_PLIES + 1))
    if any(each.result or each.numbered for each in found[:-1]):
        raise InvalidInput(_SEVERAL)
    moves = joined(found or [Passage(1)])
    if moves.fault:
        raise moves.fault
    if notation.positions_are_moves:
        listed = (notation.moves_in(moves.words, index) for index in range(len(moves.words)))
        return new_game(start.game, "".join(chain.from_iterable(listed)))
    return Replay(notation, start, found[-1].numbered if found else False).moves(moves, start)[0]


def _end_of_game(name: str, text: str) -> Position:
    reading = read_games(text)
    if len(reading.records) + len(reading.refusals) > 1:
        raise InvalidInput(_SEVERAL)
    if reading.refusals:
        raise InvalidInput(reading.refusals[0].cause)
    [record] = reading.records
    if record.game != name:
        titles = game_named(record.game).title, game_named(name).title
        raise InvalidInput("this is a game of {}, not of {}".format(*titles))
    return record.positions()[-1]

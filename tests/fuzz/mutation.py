"""Damage to valid input: to text, to bytes and to JSON's values."""

import math
import re

CHARACTERS = (
    *" \t\n\r\0\x0b\x1a\x1c\x7f\x85\xa0\u2028\ufeff\u200b\ud800\udfff\U0010ffff",
    *"()[]{}<>\"'\\/,;:.=+-*x%#$!?@_",
    *"0123456789abcdefghKQRBNPkqrnpXOW",
    # What `isdigit`, `\d`, `lower` or `upper` takes for more than it is.
    *"²①٣९３½⅞∞−×…İıßſKŉﬁ♔♟",
)
NUMBERS = (
    *("0", "00", "-1", "1", "7", "8", "9", "24", "25", "26", "32", "33", "64", "99", "100", "255"),
    *("999999", "2147483648", "18446744073709551616", "9" * 400, "1" * 5000, "0" * 5000 + "1"),
    *("1e308", "1e309", "1e-400", "5e-324", "nan", "inf", "-inf", "1/0", "0/0", "1_0", "0x1f", "²"),
)
WORDS = (
    *("pass", "null", "bar/", "/off", "(2)", "(0)", "(99)", "O-O", "O-O-O", "=Q", "=K", "e.p."),
    *("--", "min ", "max:", "50%", "K", "1-32", "66", "66: ", "????", "Cannot move", "1.", "1..."),
    *("1-0", "1/2-1/2", "64-0", "$1", "$999", "{a note}", "(1. e4 (1. d4))", "\n\n", "\n% skip\n"),
    *("\n Game 2\n", "\n 7 point match\n", " Doubles => 2", " Takes", " Takes 0", " Drops"),
    *(" Beavers => 4", " Wins 1 point", "\n  1) ", "\n A : 0    B : 0\n"),
    *(
        f'\n{comment}[{tag} "{value}"]\n'
        for comment in ("", "; ")
        for tag, value in (
            ("FEN", "8/8/8/8/8/8/8/8 w - - 0 1"),
            ("FEN", "W:WK1:BK32"),
            ("FEN", "4HPwATDgc/ABMA 21"),
            ("Game", "Othello"),
            ("Game", "Typed tree"),
            ("GameType", "21"),
            ("Result", "2-0"),
            ("Note 1", "a note"),
        )
    ),
)
VALUES = (
    *(None, True, False, 0, -1, 1, 200, 201, 2**31, 2**63, 2**64, 10**400, -(10**400), 0.5, 1.0),
    *(1e308, 5e-324, math.inf, -math.inf, math.nan, "", "1", "table", "mcts", "\ud800", "x" * 9999),
    *([], [None], [[]], [{}], ["table", "table"], {}, {"": 1}, {"table": {}}),
)


def mutated(dice, text):
    for _ in range(dice.choice((1, 1, 1, 2, 3, 8))):
        start = dice.randint(0, len(text))
        end = min(len(text), start + dice.choice((0, 1, 1, 2, 5, 40)))
        text = dice.choice(_EDITS)(dice, text, start, end)
    return text


def _character(dice, text, start, end):
    return text[:start] + dice.choice(CHARACTERS) + text[min(end, start + 1) :]


def _word(dice, text, start, end):
    return text[:start] + dice.choice(WORDS) + text[start:]


def _number(dice, text, start, end):
    return text[:start] + re.sub(r"\d+", dice.choice(NUMBERS), text[start:], count=1)


def _dropped(dice, text, start, end):
    return text[:start] + text[end:]


def _cut_short(dice, text, start, end):
    return text[:start]


def _repeated(dice, text, start, end):
    return text[:start] + text[start:end] * dice.choice((2, 2, 3, 20, 300)) + text[end:]


def _copied(dice, text, start, end):
    source = dice.randint(0, len(text))
    return text[:start] + text[source : source + end - start] + text[end:]


def _swapped(dice, text, start, end):
    return (
        text[:start] + dice.choice((text[start:end][::-1], text[start:end].swapcase())) + text[end:]
    )


_EDITS = (
    _character,
    _character,
    _word,
    _number,
    _dropped,
    _cut_short,
    _repeated,
    _copied,
    _swapped,
)


def encoded(dice, text):
    """As some program might have saved it, or as a bad disk might give it back."""
    encoding = dice.choice(("utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"))
    data = bytearray(text.encode(encoding, "replace" if encoding == "cp1252" else "surrogatepass"))
    if data and dice.chance(0.15):
        data[dice.randrange(len(data))] = dice.randrange(256)
    return bytes(data[: -1 if dice.chance(0.05) else None])


def with_a_wrong_value(dice, data):
    """A copy of JSON's data in which one value, at any depth, is replaced or missing."""
    if not data or not isinstance(data, dict | list) or dice.chance(0.1):
        return dice.choice(VALUES)
    copy = data.copy()
    key = dice.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if dice.chance(0.1):
        del copy[key]
    else:
        copy[key] = with_a_wrong_value(dice, copy[key])
    return copy

"""A position's text, with each side given the other's pieces and turn."""

import re

import chess


def chess_mirror(text):
    return chess.Board(text).mirror().fen()


def checkers_mirror(text):
    turned = re.sub(r"\d+", lambda square: str(33 - int(square[0])), text)
    return turned.translate(str.maketrans("BW", "WB"))


def othello_mirror(text):
    return text.translate(str.maketrans("XO", "OX"))


MIRRORS = {"checkers": checkers_mirror, "chess": chess_mirror, "othello": othello_mirror}

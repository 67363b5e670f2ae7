"""Each game's notation."""

from engine.catalogue import GAMES, game_named
from engine.records.mat import BackgammonNotation
from engine.records.notation import Notation
from engine.records.pdn import CheckersNotation
from engine.records.pgn import ChessNotation
from engine.records.strings import Connect4Notation, OthelloNotation, TicTacToeNotation

# Where a few moves could be of two games, the earlier here is taken.
_OWN: dict[str, type[Notation]] = {
    "tictactoe": TicTacToeNotation,
    "chess": ChessNotation,
    "othello": OthelloNotation,
    "checkers": CheckersNotation,
    "connect4": Connect4Notation,
    "backgammon": BackgammonNotation,
}


def notation_of(game: str) -> Notation:
    return _OWN.get(game, Notation)(game_named(game))


def all_notations() -> list[Notation]:
    others = [name for name, game in GAMES.items() if game.playable and name not in _OWN]
    return [notation_of(name) for name in [*_OWN, *others]]

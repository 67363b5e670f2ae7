"""The one list of games: each one's rules, evaluator, strongest settings and levels.

`GAMES` has those that are compiled. Plug-ins, which are written in Python, join them by name.
"""

from engine import plugins
from engine.errors import InvalidInput, quoted
from engine.evaluation.backgammon import BackgammonEvaluator
from engine.evaluation.checkers import CheckersEvaluator
from engine.evaluation.chess.evaluator import ChessEvaluator
from engine.evaluation.connect4 import Connect4Evaluator
from engine.evaluation.othello import OthelloEvaluator
from engine.evaluation.tictactoe import TicTacToeEvaluator
from engine.evaluation.tree import TreeEvaluator
from engine.game import Effort, ScoreUnit
from engine.game import Game as Game
from engine.knowledge.guides.connect4 import Connect4Guide
from engine.knowledge.guides.guide import Guide
from engine.knowledge.guides.othello import OthelloGuide
from engine.knowledge.hints.backgammon import BackgammonHints
from engine.knowledge.hints.checkers import CheckersHints
from engine.knowledge.hints.chess import ChessHints
from engine.knowledge.hints.connect4 import Connect4Hints
from engine.knowledge.hints.othello import OthelloHints
from engine.knowledge.policies.chess import ChessPolicy
from engine.knowledge.tables.bear_off import BearOffTable
from engine.knowledge.tables.checkers import CheckersNumbering
from engine.knowledge.tables.chess import ChessNumbering
from engine.knowledge.trained import (
    TrainedBackgammonEvaluator,
    TrainedCheckersEvaluator,
    TrainedChessEvaluator,
    TrainedOthelloEvaluator,
    TunedCheckersEvaluator,
    TunedConnect4Evaluator,
)
from engine.knowledge.tuning import CHESS_TUNING
from engine.rules.backgammon.position import Backgammon
from engine.rules.checkers.position import Checkers
from engine.rules.chess.position import Chess
from engine.rules.connect4 import Connect4
from engine.rules.othello import Othello
from engine.rules.position import Position
from engine.rules.python_position import PythonPosition
from engine.rules.tictactoe import TicTacToe
from engine.rules.tree import Tree
from engine.rules.tree_text import MAX_NODES

SOUND = ("deepening", "ordering", "table", "deep_table", "pvs")

GAMES = {
    game.name: game
    for game in (
        Game(
            TicTacToe,
            TicTacToeEvaluator,
            "Tic-tac-toe",
            "Three in a row, on a board small enough to search to the end.",
            ("X", "O"),
            (
                Effort(100, depth=1, noise=6),
                Effort(200, depth=2, noise=12),
                Effort(1_000, depth=3, noise=4),
                Effort(10_000, depth=4, noise=3),
                Effort(2_000_000),
            ),
            offers=("endgames",),
            strongest=(*SOUND, "endgames"),
            guide=Guide,
            score_unit=ScoreUnit("open lines", singular="open line"),
        ),
        Game(
            Connect4,
            TunedConnect4Evaluator,
            "Connect Four",
            "Drop discs into seven columns, and line up four.",
            ("Red", "Yellow"),
            (
                Effort(100, depth=1, noise=900),
                Effort(1_000, depth=2, noise=150),
                Effort(10_000, depth=5, noise=75),
                Effort(20_000, noise=40),
                Effort(15_000_000),
            ),
            offers=("probcut", "book", "endgames"),
            strongest=(*SOUND, "reductions", "futility", "book", "endgames"),
            guide=Connect4Guide,
            solved=True,
            handwritten=Connect4Evaluator,
            hints=Connect4Hints,
        ),
        Game(
            Checkers,
            TrainedCheckersEvaluator,
            "Checkers",
            "English draughts: jump when you can, and race for a king.",
            ("Black", "White"),
            (
                Effort(100, depth=1, noise=200),
                Effort(1_000, depth=2, noise=70),
                Effort(10_000, depth=5, noise=35),
                Effort(40_000, noise=15),
                Effort(4_000_000),
            ),
            offers=("quiescence", "quiet_table", "repetition", "probcut", "book", "endgames"),
            strongest=(
                *SOUND,
                "aspiration",
                "quiescence",
                "reductions",
                "internal_reduction",
                "futility",
                "book",
                "endgames",
            ),
            endgames=CheckersNumbering,
            handwritten=CheckersEvaluator,
            tuned=TunedCheckersEvaluator,
            hints=CheckersHints,
            score_unit=ScoreUnit("men", 100, decimals=2),
            unit_feature="man_advantage",
            basic_features=("man_advantage", "king_advantage", "undenied_mobility"),
        ),
        Game(
            Othello,
            TrainedOthelloEvaluator,
            "Othello",
            "Outflank discs to flip them, and own the most at the end.",
            ("Black", "White"),
            (
                Effort(100, depth=1, noise=5_000),
                Effort(1_000, depth=2, noise=1_800),
                Effort(20_000, depth=4, noise=800),
                Effort(30_000, noise=250),
                Effort(3_000_000),
            ),
            offers=("probcut", "book", "endgames"),
            strongest=(*SOUND, "probcut", "reductions", "futility", "book", "endgames"),
            guide=OthelloGuide,
            handwritten=OthelloEvaluator,
            hints=OthelloHints,
            score_unit=ScoreUnit("discs", 100, decimals=1, fits_handwritten=False),
        ),
        Game(
            Chess,
            TrainedChessEvaluator,
            "Chess",
            "The game for which most of these techniques were invented.",
            ("White", "Black"),
            (
                Effort(300, depth=1, noise=250),
                Effort(5_000, depth=2, noise=160),
                Effort(30_000, depth=4, noise=80),
                Effort(40_000, noise=42),
                Effort(2_000_000),
            ),
            offers=(
                "policy",
                "quiescence",
                "quiet_table",
                "repetition",
                "correction",
                "probcut",
                "null_move",
                "book",
                "endgames",
            ),
            strongest=(
                *SOUND,
                "continuation",
                "policy",
                "aspiration",
                "quiescence",
                "quiet_table",
                "repetition",
                "correction",
                "singular",
                "null_move",
                "reductions",
                "internal_reduction",
                "futility",
                "book",
                "endgames",
            ),
            endgames=ChessNumbering,
            policy=ChessPolicy,
            handwritten=ChessEvaluator,
            hints=ChessHints,
            tuning=CHESS_TUNING,
            score_unit=ScoreUnit("pawns", 100, decimals=2),
            ends_in_mate=True,
            unit_feature="pawns",
        ),
        Game(
            Backgammon,
            TrainedBackgammonEvaluator,
            "Backgammon",
            "Race fifteen checkers home, as the dice allow.",
            ("White", "Black"),
            (
                Effort(5_000, depth=1, noise=1),
                Effort(5_000, depth=1, noise=0.4),
                Effort(50_000, depth=2, noise=0.6),
                Effort(50_000, depth=2, noise=0.15),
                Effort(2_500_000),
            ),
            strongest=("deepening", "ordering", "table", "star", "beam", "endgames"),
            algorithms=("expectiminimax",),
            offers=("star", "endgames"),
            endgames=BearOffTable,
            handwritten=BackgammonEvaluator,
            hints=BackgammonHints,
            score_unit=ScoreUnit("equity", decimals=3),
        ),
        Game(
            Tree,
            TreeEvaluator,
            "Typed tree",
            "Any tree that you type.",
            ("MAX", "MIN"),
            strongest=(),
            trace_nodes=2 * MAX_NODES,
            offers=("star",),
        ),
    )
}


def all_games() -> dict[str, Game]:
    """The compiled games, and then the plug-ins."""
    return GAMES | plugins.from_entry_points() | plugins.installed | GAMES


def install(reference: str) -> Game:
    """Add the game at FILE:CLASS or module:CLASS, in the place of any plug-in of its name."""
    return plugins.install(reference, ours=GAMES)


def game_named(name: str) -> Game:
    games = GAMES if name in list(GAMES) else all_games()
    if name not in list(games):
        raise InvalidInput(f"{quoted(name)} is not a game: they are {', '.join(games)}")
    return games[name]


def game_of(position: Position) -> Game:
    if not isinstance(position, Position):
        raise InvalidInput(f"{quoted(position)} is not a position: make one with new_game")
    if type(position) is PythonPosition:
        return plugins.own_entry(position)
    return game_named(position.game)

"""The one list of games: each one's rules, evaluator, strongest settings and levels."""

from dataclasses import dataclass

from engine.algorithms.settings import Settings
from engine.errors import InvalidInput, quoted
from engine.evaluation.backgammon import BackgammonEvaluator
from engine.evaluation.checkers import CheckersEvaluator
from engine.evaluation.chess.evaluator import ChessEvaluator
from engine.evaluation.connect4 import Connect4Evaluator
from engine.evaluation.evaluator import Evaluator
from engine.evaluation.othello import OthelloEvaluator
from engine.evaluation.tictactoe import TicTacToeEvaluator
from engine.evaluation.tree import TreeEvaluator
from engine.knowledge.endgames import Endgames
from engine.knowledge.guides.connect4 import Connect4Guide
from engine.knowledge.guides.guide import Guide
from engine.knowledge.guides.othello import OthelloGuide
from engine.knowledge.knowledge import Knowledge
from engine.rules.backgammon.position import Backgammon
from engine.rules.checkers.position import Checkers
from engine.rules.chess.position import Chess
from engine.rules.connect4 import Connect4
from engine.rules.othello import Othello
from engine.rules.position import Position
from engine.rules.tictactoe import TicTacToe
from engine.rules.tree import Tree

LEVEL_NAMES = (
    ("Beginner", "Looks barely ahead, and misjudges what it sees."),
    ("Casual", "Sees simple threats, and still slips."),
    ("Club", "Punishes short tactics."),
    ("Expert", "Searches deeply, and rarely errs."),
    ("Master", "The engine at its strongest."),
)
# A level is a node budget, the same on any machine. The clock only guards a machine under strain.
LEVEL_SECONDS = 10.0


@dataclass(frozen=True, slots=True)
class Level:
    number: int
    name: str
    summary: str
    settings: Settings


@dataclass(frozen=True, slots=True)
class Game:
    rules: type[Position]
    evaluator: type[Evaluator]
    title: str
    summary: str
    sides: tuple[str, str]
    levels: tuple[Level, ...] = ()
    strongest: tuple[str, ...] = ("deepening",)
    algorithms: tuple[str, ...] = ("alphabeta", "minimax")  # The strongest first.
    default_level: int = 3
    offers: tuple[str, ...] = ()  # Of the techniques that need something, those that it has.
    beam_width: int = 4
    endgames: type[Endgames] | None = None
    guide: type[Guide] | None = None  # With one, the game can be solved.

    @property
    def name(self) -> str:
        return self.rules.game

    @property
    def playable(self) -> bool:
        return bool(self.levels)

    @property
    def knowledge(self) -> Knowledge:
        return Knowledge(self.name, self.endgames, self.guide)


def levels(*budgets: tuple[int, int | None, float]) -> tuple[Level, ...]:
    """Five levels, each from its nodes, its depth if that is limited too, and its noise."""
    return tuple(
        Level(
            number, *names, Settings(depth=depth, seconds=LEVEL_SECONDS, nodes=nodes, noise=noise)
        )
        for number, (names, (nodes, depth, noise)) in enumerate(
            zip(LEVEL_NAMES, budgets, strict=True), 1
        )
    )


GAMES = {
    game.name: game
    for game in (
        Game(
            TicTacToe,
            TicTacToeEvaluator,
            "Tic-tac-toe",
            "Three in a row, on a board small enough to search to the end.",
            ("X", "O"),
            levels((100, 1, 6), (200, 2, 6), (1_000, 4, 3), (10_000, 5, 1), (2_000_000, None, 0)),
            offers=("endgames",),
            guide=Guide,
        ),
        Game(
            Connect4,
            Connect4Evaluator,
            "Connect Four",
            "Drop discs into seven columns, and line up four.",
            ("Red", "Yellow"),
            levels(
                (100, 1, 600),
                (1_000, 3, 80),
                (20_000, 6, 25),
                (1_000_000, None, 5),
                (30_000_000, None, 0),
            ),
            offers=("endgames",),
            guide=Connect4Guide,
        ),
        Game(
            Checkers,
            CheckersEvaluator,
            "Checkers",
            "English draughts: jump when you can, and race for a king.",
            ("Black", "White"),
            levels(
                (100, 1, 200),
                (1_000, 3, 50),
                (20_000, 6, 15),
                (500_000, None, 4),
                (10_000_000, None, 0),
            ),
            offers=("quiescence",),
        ),
        Game(
            Othello,
            OthelloEvaluator,
            "Othello",
            "Outflank discs to flip them, and own the most at the end.",
            ("Black", "White"),
            levels(
                (100, 1, 2_000),
                (1_000, 2, 500),
                (20_000, 4, 150),
                (500_000, None, 30),
                (25_000_000, None, 0),
            ),
            offers=("endgames",),
            guide=OthelloGuide,
        ),
        Game(
            Chess,
            ChessEvaluator,
            "Chess",
            "The game for which most of these techniques were invented.",
            ("White", "Black"),
            levels(
                (300, 1, 350),
                (5_000, 2, 90),
                (100_000, 4, 25),
                (1_000_000, None, 5),
                (7_000_000, None, 0),
            ),
            offers=("quiescence", "null_move"),
        ),
        Game(
            Backgammon,
            BackgammonEvaluator,
            "Backgammon",
            "Race fifteen checkers home, as the dice allow.",
            ("White", "Black"),
            levels(
                (5_000, 1, 0.6),
                (5_000, 1, 0.15),
                (5_000, 1, 0.02),
                (300_000, 2, 0),
                (8_000_000, None, 0),
            ),
            strongest=("deepening", "star"),
            algorithms=("expectiminimax",),
            offers=("star",),
        ),
        Game(
            Tree,
            TreeEvaluator,
            "Typed tree",
            "Any tree that you type.",
            ("MAX", "MIN"),
            strongest=(),
            offers=("star",),
        ),
    )
}


def game_named(name: str) -> Game:
    if name not in list(GAMES):
        raise InvalidInput(f"{quoted(name)} is not a game: they are {', '.join(GAMES)}")
    return GAMES[name]


def game_of(position: Position) -> Game:
    if not isinstance(position, Position):
        raise InvalidInput(f"{quoted(position)} is not a position: make one with new_game")
    return game_named(position.game)

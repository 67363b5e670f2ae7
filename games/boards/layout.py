"""A position as squares on a grid. The drawing's unit is a hundredth of a square."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from engine import Position
from engine.catalogue import game_named

SQUARE = 100
MARGIN = 14
COORDINATES = 26  # The room for a row or a column of them.


@dataclass(frozen=True, slots=True)
class Square:
    name: str
    x: int  # Of its centre.
    y: int
    piece: str  # As `Position.pieces` names it; "" if the square is empty.
    side: str  # The name of the side whose piece it is.
    move: str  # The legal move that ends here, if the board is playable.
    last: bool
    winning: bool


@dataclass(frozen=True, slots=True)
class Column:
    letter: str
    number: int
    x: int
    squares: tuple[Square, ...]  # From the bottom up.

    @property
    def move(self) -> str:
        """For games in which a move names a column."""
        return next((square.move for square in self.squares if square.move), "")


@dataclass(frozen=True, slots=True)
class Board:
    kind: str
    title: str
    text: str
    ply: int
    turn: int
    width: int
    height: int
    columns: tuple[Column, ...]

    @property
    def template(self) -> str:
        return f"boards/{self.kind}.html"

    @property
    def squares(self) -> list[Square]:
        return [square for column in self.columns for square in column.squares]

    @property
    def winning(self) -> list[Square]:
        return [square for square in self.squares if square.winning]

    @property
    def view_box(self) -> str:
        """With equal room on both sides, so that the board is centred."""
        side = MARGIN + COORDINATES
        return f"{-side} {-MARGIN} {self.width + 2 * side} {self.height + 2 * MARGIN + COORDINATES}"

    @property
    def picture_box(self) -> str:
        return f"{-MARGIN} {-MARGIN} {self.width + 2 * MARGIN} {self.height + 2 * MARGIN}"


def centre(position: Position, square: str) -> tuple[int, int]:
    column, row = ascii_lowercase.index(square[0]), position.size[1] - int(square[1:])
    return column * SQUARE + SQUARE // 2, row * SQUARE + SQUARE // 2


def lay_out(positions: Sequence[Position], *, playable: bool = False) -> Board:
    """The last of `positions`. The one before it, if there is one, gives the last move."""
    position = positions[-1]
    game = game_named(position.game)
    columns, rows = position.size
    pieces = position.pieces()
    sides = dict(zip("XO", game.sides, strict=True))
    last = positions[-2].route(position.history[-1]) if len(positions) > 1 else ()
    winning = position.winning_squares()
    legal = position.legal_moves() if playable else []
    moves = {route[-1]: move for move in legal if (route := position.route(move))}

    def square(name: str) -> Square:
        x, y = centre(position, name)
        piece, move = pieces.get(name, ""), moves.get(name, "")
        return Square(name, x, y, piece, sides.get(piece, ""), move, name in last, name in winning)

    def column(number: int, letter: str) -> Column:
        squares = tuple(square(f"{letter}{row}") for row in range(1, rows + 1))
        return Column(letter, number, squares[0].x, squares)

    return Board(
        kind=game.name,
        title=game.title,
        text=position.text(),
        ply=len(position.history),
        turn=position.turn,
        width=columns * SQUARE,
        height=rows * SQUARE,
        columns=tuple(column(*each) for each in enumerate(ascii_lowercase[:columns], 1)),
    )

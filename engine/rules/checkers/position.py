"""English checkers as a Position. board.pxd draws the bit layout."""

from collections.abc import Iterable

import cython
from cython.cimports.engine.rules.bits import Bits, bit, lowest, popcount, scramble
from cython.cimports.engine.rules.checkers.board import (
    BOTTOM_ROW,
    CROWNS_SHIFT,
    HOPS_SHIFT,
    LAST_BIT,
    MAX_MOVES,
    ORIGIN_SHIFT,
    TARGET_SHIFT,
    TOP_ROW,
    Board,
    BoardRef,
    above,
    below,
    captured,
    crowns,
    fallers,
    jumpers,
    move_pieces,
    origin,
    risers,
    stepped,
    target,
    vacant,
)
from cython.cimports.engine.rules.checkers.position import (
    FOLD_BLACK,
    FOLD_KINGS,
    FOLD_WHITE,
    MAX_IDLE_PLIES,
)
from cython.cimports.engine.rules.position import (
    DRAWN,
    OVER,
    PLAYING,
    Key,
    Move,
    Moves,
    Status,
    restore,
    save,
)

from engine.rules.checkers.fen import SIDES, Setup, read_fen, write_fen
from engine.rules.checkers.routes import Route, read_route, route_text
from engine.rules.checkers.squares import SQUARE_NAMES
from engine.rules.typed import Typed

if not cython.compiled:
    from engine.rules.position import Position


def number_at(index: cython.int) -> int:
    return index - index // 9 + 1


def numbers(squares: Bits) -> frozenset[int]:
    return frozenset([number_at(index) for index in range(LAST_BIT + 1) if squares & bit(index)])


def bits(squares: Iterable[int]) -> int:
    return sum([bit(number - 1 + (number - 1) // 8) for number in squares])


def route_of(move: Move) -> Route:
    if not captured(move):
        return number_at(origin(move)), number_at(target(move))
    square: Bits = bit(origin(move))
    route = [number_at(origin(move))]
    for hop in range(popcount(captured(move))):
        direction: cython.int = move >> (HOPS_SHIFT + 2 * hop) & 3
        square = stepped(stepped(square, direction), direction)
        route.append(number_at(lowest(square)))
    return tuple(route)


def board_key(board: BoardRef, turn: cython.int) -> Key:
    sides: Key = board.pieces[0] * FOLD_BLACK + board.pieces[1] * FOLD_WHITE
    return scramble(sides + board.kings * FOLD_KINGS + turn)


class Checkers(Position):
    game = "checkers"
    initial = "B:W21-32:B1-12"
    size = (8, 8)

    if not cython.compiled:
        board: Board

    def __cinit__(self) -> None:
        self.attach(cython.address(self.board), cython.sizeof(Board), MAX_MOVES)

    def moves(self, out: Moves) -> cython.int:
        board: BoardRef = cython.address(self.board)
        pieces: Bits = jumpers(board, self.turn)
        if pieces:  # A capture is compulsory.
            return write_jumps(board, self.turn, pieces, out)
        empty: Bits = vacant(board)
        rising: Bits = risers(board, self.turn)
        falling: Bits = fallers(board, self.turn)
        pieces = steppers(board, self.turn)
        count: cython.int = 0
        while pieces:
            piece: Bits = pieces & -pieces
            pieces ^= piece
            squares: Bits = (above(piece & rising) | below(piece & falling)) & empty
            while squares:
                out[count] = starting(piece) | ending(squares & -squares, not piece & board.kings)
                squares &= squares - 1
                count += 1
        return count

    def make(self, move: Move) -> cython.void:
        board: BoardRef = cython.address(self.board)
        save(self, board, cython.sizeof(Board), board_key(board, self.turn))
        is_idle: cython.bint = not captured(move) and board.kings & bit(origin(move)) != 0
        move_pieces(board, self.turn, move)
        self.turn ^= 1
        board.idle = board.idle + 1 if is_idle else 0
        board.recurrences = 0
        if is_idle:
            board.recurrences = self.repetitions(board_key(board, self.turn), board.idle)

    def unmake(self, move: Move) -> cython.void:
        restore(self, cython.address(self.board), cython.sizeof(Board))
        self.turn ^= 1

    def status(self) -> Status:
        board: BoardRef = cython.address(self.board)
        if not steppers(board, self.turn) and not jumpers(board, self.turn):
            return OVER
        return DRAWN if board.idle >= MAX_IDLE_PLIES or board.recurrences >= 2 else PLAYING

    def utility(self) -> cython.double:
        return -1

    def key(self) -> Key:
        return board_key(cython.address(self.board), self.turn)

    # There is no null move: many endings are won because the loser has to move.

    def can_stand_pat(self) -> cython.bint:
        return not jumpers(cython.address(self.board), self.turn)

    def noisy_moves(self, out: Moves) -> cython.int:
        count: cython.int = 0
        for index in range(self.moves(out)):
            if captured(out[index]) or crowns(out[index]):
                out[count] = out[index]
                count += 1
        return count

    def is_noisy(self, move: Move) -> cython.bint:
        return captured(move) != 0 or crowns(move)

    def reversible_plies(self) -> cython.int:
        return self.board.idle

    def plies_left(self) -> cython.int:
        return MAX_IDLE_PLIES - self.board.idle

    def _load(self, text: str) -> None:
        setup = read_fen(text)
        self.turn = setup.turn
        self.board.pieces[0] = bits(setup.sides[0])
        self.board.pieces[1] = bits(setup.sides[1])
        self.board.kings = bits(setup.kings)

    def _setup(self) -> Setup:
        sides = numbers(self.board.pieces[0]), numbers(self.board.pieces[1])
        return Setup(self.turn, sides, numbers(self.board.kings))

    def text(self) -> str:
        return write_fen(self._setup())

    def _move_text(self, move: Move) -> str:
        return route_text(route_of(move))

    def _interpret(self, text: str) -> str:
        legal = [route_of(code) for code in self._codes()]
        return route_text(read_route(text, legal, self._setup()))

    def _why_over(self) -> str:
        if self.status() == DRAWN:
            if self.board.recurrences >= 2:
                return "threefold repetition"
            return "40 moves each with no capture and no man moved"
        lack = "move" if self.board.pieces[self.turn] else "pieces"
        return f"{SIDES[self.turn]} has no {lack} left"

    def _waive_draw(self) -> None:
        self.board.idle = self.board.recurrences = 0

    def pieces(self) -> dict[str, str]:
        setup = self._setup()
        return {
            SQUARE_NAMES[number]: man.upper() if number in setup.kings else man
            for man, side in zip("bw", setup.sides, strict=True)
            for number in sorted(side)
        }

    def route(self, move: Typed) -> tuple[str, ...]:
        return tuple([SQUARE_NAMES[number] for number in route_of(self._code(move))])


def steppers(board: BoardRef, player: cython.int) -> Bits:
    """The player's pieces that have an empty square to step to."""
    empty: Bits = vacant(board)
    return risers(board, player) & below(empty) | fallers(board, player) & above(empty)


def starting(piece: Bits) -> Move:
    return cython.cast(Move, lowest(piece)) << ORIGIN_SHIFT


def ending(square: Bits, is_man: cython.bint) -> Move:
    crowned: Move = is_man and square & (TOP_ROW | BOTTOM_ROW) != 0
    return cython.cast(Move, lowest(square)) << TARGET_SHIFT | crowned << CROWNS_SHIFT


def write_jumps(board: BoardRef, player: cython.int, pieces: Bits, out: Moves) -> cython.int:
    rivals: Bits = board.pieces[player ^ 1]
    count: cython.int = 0
    while pieces:
        piece: Bits = pieces & -pieces
        pieces ^= piece
        empty: Bits = vacant(board) | piece  # A king may cross, or end on, the square that it left.
        first: cython.int = 0 if piece & fallers(board, player) else 2
        last: cython.int = 3 if piece & risers(board, player) else 1
        count += write_routes(starting(piece), piece, rivals, empty, first, last, out + count)
    return count


def write_routes(
    move: Move,
    square: Bits,
    rivals: Bits,
    empty: Bits,
    first: cython.int,
    last: cython.int,
    out: Moves,
) -> cython.int:
    """Every way to finish a jump that has reached `square`, in directions `first` to `last`.

    A man that reaches the far row has no direction left, so crowning ends its move.
    """
    count: cython.int = 0
    direction: cython.int
    for direction in range(first, last + 1):
        over: Bits = stepped(square, direction) & rivals
        landing: Bits = stepped(over, direction) & empty
        if landing:
            hop: Move = cython.cast(Move, direction) << (HOPS_SHIFT + 2 * popcount(captured(move)))
            longer: Move = move | over | hop
            count += write_routes(longer, landing, rivals ^ over, empty, first, last, out + count)
    if count:
        return count
    out[0] = move | ending(square, last - first == 1)
    return 1

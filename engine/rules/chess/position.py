"""Chess as the search and the site see it."""

from collections.abc import Iterable
from dataclasses import replace

import cython
from cython.cimports.engine.rules.bits import Bits, bit, popcount
from cython.cimports.engine.rules.chess.attacks import forward
from cython.cimports.engine.rules.chess.board import (
    EMPTY,
    EN_PASSANT,
    KING,
    KNIGHT,
    MAX_MOVES,
    PAWN,
    Board,
    BoardRef,
    advance,
    attackers,
    key_of,
    king_of,
    lacks_material,
    occupied,
    origin_of,
    pass_turn,
    promotion_of,
    put,
    survey,
    target_of,
)
from cython.cimports.engine.rules.chess.moves import generate, has_move
from cython.cimports.engine.rules.chess.san import move_named, san
from cython.cimports.engine.rules.chess.threats import checks, safe_checks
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
from cython.cimports.libc.string import memset

from engine.errors import InvalidInput
from engine.rules.chess.fen import COLOURS, LETTERS, SQUARES, Setup, read_fen, write_fen
from engine.rules.typed import Typed

if not cython.compiled:
    from engine.rules.position import Position

FIFTY_MOVES = cython.declare(cython.int, 100)


def square_names(squares: Bits) -> tuple[str, ...]:
    return tuple([SQUARES[square] for square in range(64) if squares & bit(square)])


def refuse_impossible_checks(board: BoardRef, skipped: Bits) -> cython.void:
    side: cython.int = board.turn
    king: cython.int = king_of(board, side)
    mover, waiter = COLOURS[side], COLOURS[side ^ 1]
    if attackers(board, king_of(board, side ^ 1), side, occupied(board)):
        raise InvalidInput(f"{waiter} is in check, but it is {mover}'s move")
    checkers: Bits = board.checkers
    origins = " and ".join(square_names(checkers))
    # A move checks with one piece, and may uncover a slider's check. Two sliders on one line are
    # impossible too, but a standard perft suite has such a position, so they pass.
    if popcount(checkers) > 2 or popcount(checkers & (board.kinds[PAWN] | board.kinds[KNIGHT])) > 1:
        raise InvalidInput(f"no move could have put {mover} in check from {origins} at once")
    before: Bits = occupied(board) ^ forward(skipped, 0) ^ forward(skipped, 1)
    if skipped and attackers(board, king, side ^ 1, before) & checkers:
        raise InvalidInput(
            f"the en passant square says that a pawn has just moved two squares, which cannot "
            f"have given the check from {origins}"
        )


class Chess(Position):
    game = "chess"
    initial = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    size = (8, 8)

    if not cython.compiled:
        board: Board

    def __cinit__(self) -> None:
        self.attach(cython.address(self.board), cython.sizeof(Board), MAX_MOVES)

    def moves(self, out: Moves) -> cython.int:
        return generate(cython.address(self.board), out, False)

    def make(self, move: Move) -> cython.void:
        board: BoardRef = cython.address(self.board)
        save(self, board, cython.sizeof(Board), key_of(board))
        advance(board, move)
        self.turn ^= 1

    def unmake(self, move: Move) -> cython.void:
        restore(self, cython.address(self.board), cython.sizeof(Board))
        self.turn ^= 1

    def status(self) -> Status:
        board: BoardRef = cython.address(self.board)
        if not has_move(board):
            return OVER
        if board.clock >= FIFTY_MOVES or (not board.kinds[PAWN] and lacks_material(board)):
            return DRAWN
        if board.span >= 8 and self.repetitions(key_of(board), board.span) >= 2:
            return DRAWN
        return PLAYING

    def utility(self) -> cython.double:
        return -1 if self.board.checkers else 0

    def key(self) -> Key:
        return key_of(cython.address(self.board))

    def in_check(self) -> cython.bint:
        return self.board.checkers != 0

    def noisy_moves(self, out: Moves) -> cython.int:
        return generate(cython.address(self.board), out, True)

    def is_noisy(self, move: Move) -> cython.bint:
        captures: cython.bint = self.board.squares[target_of(move)] != EMPTY
        return captures or move & EN_PASSANT != 0 or promotion_of(move) != 0

    def gives_check(self, move: Move) -> cython.bint:
        return checks(cython.address(self.board), move)

    def quiet_checks(self, out: Moves) -> cython.int:
        return safe_checks(cython.address(self.board), out)

    def reversible_plies(self) -> cython.int:
        return self.board.span

    def plies_left(self) -> cython.int:
        return FIFTY_MOVES - self.board.clock

    def make_null(self) -> cython.bint:
        board: BoardRef = cython.address(self.board)
        # With only pawns to move, zugzwang is common.
        if board.checkers or not board.sides[board.turn] & ~(board.kinds[PAWN] | board.kinds[KING]):
            return False
        save(self, board, cython.sizeof(Board), key_of(board))
        board.span = 0
        pass_turn(board, 0)
        self.turn ^= 1
        return True

    def unmake_null(self) -> cython.void:
        self.unmake(0)

    def _load(self, text: str) -> None:
        setup = read_fen(text)
        board: BoardRef = cython.address(self.board)
        memset(board, 0, cython.sizeof(Board))
        memset(board.squares, EMPTY, 64)
        for name, letter in setup.pieces.items():
            put(board, letter.islower(), LETTERS.index(letter) % 6, SQUARES.index(name))
        for name in setup.castling:
            board.castling |= bit(SQUARES.index(name))
        board.turn = setup.turn
        board.clock = setup.clock
        board.number = setup.number
        self.turn = setup.turn
        skipped: Bits = bit(SQUARES.index(setup.passant)) if setup.passant else 0
        survey(board, skipped)
        refuse_impossible_checks(board, skipped)

    def _setup(self) -> Setup:
        return Setup(
            self.pieces(),
            self.turn,
            square_names(self.board.castling),
            "".join(square_names(self.board.passant)),
            self.board.clock,
            self.board.number,
        )

    def text(self) -> str:
        return write_fen(self._setup())

    def _move_text(self, move: Move) -> str:
        text = SQUARES[origin_of(move)] + SQUARES[target_of(move)]
        return text + LETTERS[6 + promotion_of(move)] if promotion_of(move) else text

    def _move_label(self, move: Move) -> str:
        return san(cython.address(self.board), move)

    def _line_labels(self, moves: Iterable[str]) -> list[str]:
        """Of moves from here on, as `legal_moves` lists them. It makes no position for each."""
        board: Board = self.board
        labels = []
        for name in moves:
            move: Move = move_named(cython.address(board), name.encode())
            labels.append(san(cython.address(board), move))
            advance(cython.address(board), move)
        return labels

    def _interpret(self, text: str) -> str:
        # Imported on first use: python-chess takes longer to load than the whole engine.
        from engine.rules.chess.notation import interpret

        # With the skipped square, a forbidden en passant capture is refused for its true cause.
        setup = replace(self._setup(), passant="".join(square_names(self.board.skipped)))
        return interpret(write_fen(setup), self.legal_moves(), text)

    def _why_over(self) -> str:
        if self.status() == OVER:
            return "checkmate" if self.board.checkers else "stalemate"
        if lacks_material(cython.address(self.board)):
            return "insufficient material"
        return "the fifty-move rule" if self.board.clock >= FIFTY_MOVES else "threefold repetition"

    def _waive_draw(self) -> None:
        self.board.span = 0
        if self.board.clock >= FIFTY_MOVES:
            self.board.clock = 0

    def pieces(self) -> dict[str, str]:
        pieces = {}
        square: cython.int
        for square in range(64):
            if self.board.squares[square] != EMPTY:
                side: cython.int = self.board.sides[1] >> square & 1
                pieces[SQUARES[square]] = LETTERS[6 * side + self.board.squares[square]]
        return pieces

    def route(self, move: Typed) -> tuple[str, ...]:
        text = self.read_move(move)
        return text[:2], text[2:4]

"""A move in standard algebraic notation. A frame of a trace needs hundreds, so it is compiled."""

import cython
from cython.cimports.engine.rules.chess.board import (
    CASTLING,
    EMPTY,
    EN_PASSANT,
    MAX_MOVES,
    PAWN,
    Board,
    BoardRef,
    advance,
    origin_of,
    promotion_of,
    target_of,
)
from cython.cimports.engine.rules.chess.moves import generate, has_move
from cython.cimports.engine.rules.position import Move

from engine.errors import InvalidInput, quoted
from engine.rules.chess.fen import LETTERS, SQUARES


def san(board: BoardRef, move: Move) -> str:
    after: Board = board[0]
    advance(cython.address(after), move)
    check = "" if not after.checkers else "+" if has_move(cython.address(after)) else "#"
    origin: cython.int = origin_of(move)
    target: cython.int = target_of(move)
    if move & CASTLING:
        return ("O-O" if target > origin else "O-O-O") + check
    takes = "x" if board.squares[target] != EMPTY or move & EN_PASSANT else ""
    if board.squares[origin] != PAWN:
        piece = LETTERS[board.squares[origin]] + whence(board, move)
        return piece + takes + SQUARES[target] + check
    promotion = "=" + LETTERS[promotion_of(move)] if promotion_of(move) else ""
    return (takes and SQUARES[origin][0]) + takes + SQUARES[target] + promotion + check


def whence(board: BoardRef, move: Move) -> str:
    """As little of the origin as tells this piece from others that could go to the same square."""
    legal = cython.declare(Move[MAX_MOVES])
    rivals = [
        SQUARES[origin_of(legal[index])]
        for index in range(generate(board, legal, False))
        if legal[index] != move
        and target_of(legal[index]) == target_of(move)
        and board.squares[origin_of(legal[index])] == board.squares[origin_of(move)]
    ]
    if not rivals:
        return ""
    file, rank = SQUARES[origin_of(move)]
    if file not in [rival[0] for rival in rivals]:
        return file
    return file + rank if rank in [rival[1] for rival in rivals] else rank


def move_named(board: BoardRef, name: bytes) -> Move:
    """From UCI's text alone, such as `e7e8q`."""
    letters: cython.p_char = name
    moves = cython.declare(Move[MAX_MOVES])
    if len(name) in (4, 5):
        origin: cython.int = letters[0] - ord("a") + 8 * (letters[1] - ord("1"))
        target: cython.int = letters[2] - ord("a") + 8 * (letters[3] - ord("1"))
        promotion: cython.int = b" nbrq".find(name[4:]) if letters[4] else 0
        for index in range(generate(board, moves, False)):
            move: Move = moves[index]
            if (
                origin_of(move) == origin
                and target_of(move) == target
                and promotion_of(move) == promotion
            ):
                return move
    raise InvalidInput(f"{quoted(name.decode())} is not a legal move")

"""Checkers' evaluation: Samuel's three features first. Each is the mover's less the opponent's."""

import cython
from cython.cimports.engine.evaluation.checkers import (
    INNER_SQUARES,
    ROWS_WITH_1,
    ROWS_WITH_2,
    ROWS_WITH_4,
)
from cython.cimports.engine.evaluation.evaluator import Values
from cython.cimports.engine.rules.bits import Bits, bit, popcount
from cython.cimports.engine.rules.checkers.board import (
    BOTTOM_ROW,
    CENTRE,
    DOUBLE_CORNERS,
    MOST_MOVES,
    TOP_ROW,
    Board,
    above,
    below,
    captured,
    jumpers,
    move_pieces,
    target,
    write_jumps,
    write_steps,
)
from cython.cimports.engine.rules.checkers.position import Checkers
from cython.cimports.engine.rules.position import FIRST, Move

from engine.evaluation.terms import Feature

if not cython.compiled:
    from engine.evaluation.evaluator import Evaluator
    from engine.rules.position import Position


class CheckersEvaluator(Evaluator):
    features = (
        Feature("man_advantage", 100, "Men."),
        Feature("king_advantage", 140, "Kings."),
        Feature("undenied_mobility", 3, "Squares to step to, less those where a piece is lost."),
        Feature("back_row", 9, "Men on their own back row, while the rival has men to crown."),
        Feature("centre", 4, "Pieces on the eight middle squares."),
        Feature("advancement", 1, "Rows that the men have advanced."),
        Feature("runaway_men", 18, "Men with no rival piece on any square that they could reach."),
        Feature("trading", 6, "Pieces off the board, for the side that has more."),
        Feature("king_proximity", 4, "For that side, minus its kings' steps to the nearest rival."),
        Feature("double_corner", 12, "For the other side, kings sheltering in a double corner."),
        Feature("capture", 60, "1 if the side to move can capture."),
    )

    def measure(self, position: Position, out: Values) -> cython.void:
        board: cython.pointer[Board] = cython.address(cython.cast(Checkers, position).board)
        me: cython.int = position.turn
        rival: cython.int = me ^ 1
        mine: Bits = board.pieces[me]
        theirs: Bits = board.pieces[rival]
        out[0] = popcount(men(board, me)) - popcount(men(board, rival))
        out[1] = popcount(mine & board.kings) - popcount(theirs & board.kings)
        out[2] = undenied_mobility(board, me) - undenied_mobility(board, rival)
        out[3] = back_row(board, me) - back_row(board, rival)
        out[4] = popcount(mine & CENTRE) - popcount(theirs & CENTRE)
        out[5] = advancement(board, me) - advancement(board, rival)
        out[6] = runaways(board, me) - runaways(board, rival)
        # A lead wins only if its owner closes in and trades down before the 40 moves run out.
        ahead: cython.int = (popcount(mine) > popcount(theirs)) - (
            popcount(mine) < popcount(theirs)
        )
        leader: cython.int = me if ahead > 0 else rival
        out[7] = ahead * (24 - popcount(mine | theirs))
        out[8] = -ahead * king_distance(board, leader) if ahead else 0
        out[9] = -ahead * popcount(board.pieces[leader ^ 1] & board.kings & DOUBLE_CORNERS)
        out[10] = jumpers(board, me) != 0


def men(board: cython.pointer[Board], player: cython.int) -> Bits:
    return board.pieces[player] & ~board.kings


def undenied_mobility(board: cython.pointer[Board], player: cython.int) -> cython.int:
    """The squares that some piece can step to safely. As Samuel did, ignore a capture now due."""
    steps = cython.declare(Move[MOST_MOVES])
    safe: Bits = 0
    for index in range(write_steps(board, player, steps)):
        square: Bits = bit(target(steps[index]))
        if not square & INNER_SQUARES & ~safe or not is_denied(board, player, steps[index]):
            safe |= square
    return popcount(safe)


def is_denied(board: cython.pointer[Board], player: cython.int, step: Move) -> cython.bint:
    """Whether some jump takes the piece that stepped, and leaves its side no capture in reply."""
    jumps = cython.declare(Move[MOST_MOVES])
    stepped: Board = board[0]
    move_pieces(cython.address(stepped), player, step)
    for index in range(write_jumps(cython.address(stepped), player ^ 1, jumps)):
        if captured(jumps[index]) & bit(target(step)):
            jumped: Board = stepped
            move_pieces(cython.address(jumped), player ^ 1, jumps[index])
            if not jumpers(cython.address(jumped), player):
                return True
    return False


def back_row(board: cython.pointer[Board], player: cython.int) -> cython.int:
    if not men(board, player ^ 1):
        return 0
    return popcount(men(board, player) & (BOTTOM_ROW if player == FIRST else TOP_ROW))


def advancement(board: cython.pointer[Board], player: cython.int) -> cython.int:
    own: Bits = men(board, player)
    rows: cython.int = (
        popcount(own & ROWS_WITH_1)
        + 2 * popcount(own & ROWS_WITH_2)
        + 4 * popcount(own & ROWS_WITH_4)
    )
    return rows if player == FIRST else 7 * popcount(own) - rows


def runaways(board: cython.pointer[Board], player: cython.int) -> cython.int:
    watched: Bits = board.pieces[player ^ 1]
    _row: cython.int
    for _row in range(7):
        watched |= below(watched) if player == FIRST else above(watched)
    return popcount(men(board, player) & ~watched)


def king_distance(board: cython.pointer[Board], player: cython.int) -> cython.int:
    """The steps from each king to the nearest rival piece, on an empty board."""
    near: Bits = board.pieces[player ^ 1]
    far: Bits = board.pieces[player] & board.kings
    total: cython.int = 0
    while far and near:
        total += popcount(far)
        near |= above(near) | below(near)
        far &= ~near
    return total

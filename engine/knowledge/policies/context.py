"""What chess's policy works out once for a position: attacks, targets and files."""

import cython
from cython.cimports.engine.evaluation.chess.army import ahead_of, behind
from cython.cimports.engine.knowledge.policies.context import Attacks, ContextRef
from cython.cimports.engine.rules.bits import Bits, lowest
from cython.cimports.engine.rules.chess.attacks import beside, east, forward, king_attacks, west
from cython.cimports.engine.rules.chess.board import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    BoardRef,
    king_of,
    occupied,
    phase_of,
    reach_of,
    straight_sliders,
)


def find_context(board: BoardRef, context: ContextRef) -> cython.void:
    turn: cython.int = board.turn
    context.turn = turn
    context.mine = board.sides[turn]
    context.taken = occupied(board)
    find_attacks(board, turn, cython.address(context.ours))
    find_attacks(board, turn ^ 1, cython.address(context.theirs))
    find_targets(board, context)
    context.king_ring = king_attacks(lowest(context.rival_king))
    context.orientation = 56 * turn + (7 if king_of(board, turn) & 4 else 0)
    context.king_seen = lowest(context.rival_king) ^ context.orientation
    phase: cython.int = phase_of(board)
    context.stage = (phase > 10) + (phase > 20)
    ours: Bits = board.kinds[PAWN] & context.mine
    theirs: Bits = board.kinds[PAWN] ^ ours
    context.behind_ours = ahead_of(ours) if turn else behind(ours)
    context.behind_theirs = ahead_of(theirs) if turn else behind(theirs)
    context.beside_theirs = beside(context.behind_theirs)


def find_attacks(
    board: BoardRef, side: cython.int, attacked: cython.pointer[Attacks]
) -> cython.void:
    """A piece sees through those with which it forms a battery."""
    ahead: Bits = forward(board.kinds[PAWN] & board.sides[side], side)
    attacked.once = attacked.by_pawns = west(ahead) | east(ahead)
    attacked.twice = west(ahead) & east(ahead)
    kind: cython.int
    for kind in range(KNIGHT, KING + 1):
        attacked.by_lesser[kind] = attacked.once
        partners: Bits = straight_sliders(board) if kind == ROOK else board.kinds[QUEEN]
        taken: Bits = occupied(board) ^ partners & board.sides[side]
        pieces: Bits = board.kinds[kind] & board.sides[side]
        while pieces:
            attacks: Bits = reach_of(side, kind, lowest(pieces), taken)
            attacked.twice |= attacked.once & attacks
            attacked.once |= attacks
            pieces &= pieces - 1
    attacked.by_lesser[PAWN] = 0
    attacked.by_lesser[BISHOP] = attacked.by_pawns


def find_targets(board: BoardRef, context: ContextRef) -> cython.void:
    ours: cython.pointer[Attacks] = cython.address(context.ours)
    theirs: cython.pointer[Attacks] = cython.address(context.theirs)
    context.rival_king = board.kinds[KING] & ~context.mine
    rivals: Bits = context.taken ^ context.mine ^ context.rival_king
    context.greater[PAWN] = rivals & ~board.kinds[PAWN]
    context.greater[KNIGHT] = context.greater[BISHOP] = rivals & straight_sliders(board)
    context.greater[ROOK] = rivals & board.kinds[QUEEN]
    context.greater[QUEEN] = context.greater[KING] = 0
    context.loose = rivals & (~theirs.once | ours.once & ~theirs.twice & ~theirs.by_pawns)
    outnumbered: Bits = theirs.once & ~ours.once | theirs.twice & ~ours.twice & ~ours.by_pawns
    context.exposed = context.mine & outnumbered & ~board.kinds[KING]
    at_risk: Bits = context.exposed
    kind: cython.int
    for kind in range(KNIGHT, KING):
        at_risk |= context.mine & board.kinds[kind] & theirs.by_lesser[kind]
    context.at_stake = 3 if board.checkers else (at_risk != 0) + (at_risk & ~board.kinds[PAWN] != 0)

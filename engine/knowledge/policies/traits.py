"""What chess's policy is told of a piece on a square: six traits, each a row's number.

They are the square itself, how it lies from the rival king, how many safe moves the piece has
there, what it attacks, how the pawns stand on that file, and who attacks and guards it.
"""

import cython
from cython.cimports.engine.evaluation.chess.army import ahead_of, behind
from cython.cimports.engine.knowledge.policies.traits import Cover, SceneRef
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


def set_scene(board: BoardRef, scene: SceneRef) -> cython.void:
    turn: cython.int = board.turn
    scene.turn = turn
    scene.mine = board.sides[turn]
    scene.taken = occupied(board)
    find_cover(board, turn, cython.address(scene.ours))
    find_cover(board, turn ^ 1, cython.address(scene.theirs))
    find_targets(board, scene)
    scene.court = king_attacks(lowest(scene.rival_king))
    scene.turning = 56 * turn + (7 if king_of(board, turn) & 4 else 0)
    scene.king_seen = lowest(scene.rival_king) ^ scene.turning
    phase: cython.int = phase_of(board)
    scene.stage = (phase > 10) + (phase > 20)
    ours: Bits = board.kinds[PAWN] & scene.mine
    theirs: Bits = board.kinds[PAWN] ^ ours
    scene.behind_ours = ahead_of(ours) if turn else behind(ours)
    scene.behind_theirs = ahead_of(theirs) if turn else behind(theirs)
    scene.beside_theirs = beside(scene.behind_theirs)


def find_cover(board: BoardRef, side: cython.int, cover: cython.pointer[Cover]) -> cython.void:
    """A piece sees through those with which it forms a battery."""
    ahead: Bits = forward(board.kinds[PAWN] & board.sides[side], side)
    cover.once = cover.by_pawns = west(ahead) | east(ahead)
    cover.twice = west(ahead) & east(ahead)
    kind: cython.int
    for kind in range(KNIGHT, KING + 1):
        cover.by_lesser[kind] = cover.once
        partners: Bits = straight_sliders(board) if kind == ROOK else board.kinds[QUEEN]
        taken: Bits = occupied(board) ^ partners & board.sides[side]
        pieces: Bits = board.kinds[kind] & board.sides[side]
        while pieces:
            attacks: Bits = reach_of(side, kind, lowest(pieces), taken)
            cover.twice |= cover.once & attacks
            cover.once |= attacks
            pieces &= pieces - 1
    cover.by_lesser[PAWN] = 0
    cover.by_lesser[BISHOP] = cover.by_pawns


def find_targets(board: BoardRef, scene: SceneRef) -> cython.void:
    ours: cython.pointer[Cover] = cython.address(scene.ours)
    theirs: cython.pointer[Cover] = cython.address(scene.theirs)
    scene.rival_king = board.kinds[KING] & ~scene.mine
    rivals: Bits = scene.taken ^ scene.mine ^ scene.rival_king
    scene.dearer[PAWN] = rivals & ~board.kinds[PAWN]
    scene.dearer[KNIGHT] = scene.dearer[BISHOP] = rivals & straight_sliders(board)
    scene.dearer[ROOK] = rivals & board.kinds[QUEEN]
    scene.dearer[QUEEN] = scene.dearer[KING] = 0
    scene.loose = rivals & (~theirs.once | ours.once & ~theirs.twice & ~theirs.by_pawns)
    outnumbered: Bits = theirs.once & ~ours.once | theirs.twice & ~ours.twice & ~ours.by_pawns
    scene.exposed = scene.mine & outnumbered & ~board.kinds[KING]
    at_risk: Bits = scene.exposed
    kind: cython.int
    for kind in range(KNIGHT, KING):
        at_risk |= scene.mine & board.kinds[kind] & theirs.by_lesser[kind]
    scene.alarm = 3 if board.checkers else (at_risk != 0) + (at_risk & ~board.kinds[PAWN] != 0)

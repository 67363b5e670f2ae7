"""Endings in which material misleads: a win that needs a plan, or a lead that cannot win."""

import cython
from cython.cimports.engine.evaluation.chess.army import ArmyRef, ahead_of, distance, gap
from cython.cimports.engine.evaluation.chess.endings import BARE_KING, DRAWN_SHARE, FULL_SHARE
from cython.cimports.engine.rules.bits import Bits, lowest, popcount
from cython.cimports.engine.rules.chess.attacks import DARK_SQUARES, FILE_A, FILE_H, flip, several
from cython.cimports.engine.rules.chess.board import BISHOP, KING, KNIGHT, PAWN


def mop_up(us: ArmyRef, them: ArmyRef) -> cython.int:
    """With enough to mate, strip the rival king, drive him to the edge and walk up to him."""
    if them.kinds[PAWN] or us.material < them.material + 4:
        return 0
    king: cython.int = them.king ^ 56
    file: cython.int = king & 7
    rank: cython.int = king >> 3
    nearness: cython.int = 14 - gap(file, us.king & 7) - gap(rank, us.king >> 3)
    closing_in: cython.int = 12 * nearness + BARE_KING * can_mate_bare_king(us, them)
    if us.material == 6 and us.kinds[BISHOP] and us.kinds[KNIGHT]:
        # These two mate only in a corner of the bishop's colour.
        cornered: cython.int = gap(file, 7 - rank if us.kinds[BISHOP] & DARK_SQUARES else rank)
        return 50 * cornered + closing_in
    return 8 * (gap(2 * file, 7) + gap(2 * rank, 7)) + closing_in


def can_mate_bare_king(us: ArmyRef, them: ArmyRef) -> cython.bint:
    """Their king is bare, and we have a rook's worth of pieces."""
    return not several(them.all) and us.material >= 5


def has_bare_king(armies: ArmyRef) -> cython.bint:
    return can_mate_bare_king(armies, armies + 1) or can_mate_bare_king(armies + 1, armies)


def leaders_share(armies: ArmyRef, first_leads: cython.bint) -> cython.int:
    return winning_share(armies + 1 - first_leads, armies + first_leads)


def winning_share(us: ArmyRef, them: ArmyRef) -> cython.int:
    """How much of our lead is real, in sixteenths."""
    pawns: cython.int = popcount(us.kinds[PAWN])
    if not pawns:
        if us.material <= 3 or (us.material == 6 and popcount(us.kinds[KNIGHT]) == 2):
            return 0
        return DRAWN_SHARE if us.material < them.material + 4 else FULL_SHARE
    if us.material <= 3 and holds_the_corner(us, them):
        return 0
    if pawns == 1 and not us.material and not them.material and stops_the_lone_pawn(us, them):
        return 2
    if popcount(us.kinds[BISHOP]) == 1 and popcount(them.kinds[BISHOP]) == 1:
        bishops: Bits = us.kinds[BISHOP] | flip(them.kinds[BISHOP])
        if popcount(bishops & DARK_SQUARES) == 1 and us.material == them.material:
            return min(FULL_SHARE, (5 if us.material == 3 else 11) + pawns)
    return min(FULL_SHARE, 10 + 2 * pawns) if us.material <= them.material else FULL_SHARE


def holds_the_corner(us: ArmyRef, them: ArmyRef) -> cython.bint:
    """Rook's pawns cannot pass a king in the corner, unless a piece can drive him out of it."""
    if us.kinds[KNIGHT]:
        return False
    if not us.kinds[PAWN] & ~FILE_A:
        return distance(them.king ^ 56, 56) <= 1 and not us.kinds[BISHOP] & ~DARK_SQUARES
    if not us.kinds[PAWN] & ~FILE_H:
        return distance(them.king ^ 56, 63) <= 1 and not us.kinds[BISHOP] & DARK_SQUARES
    return False


def stops_the_lone_pawn(us: ArmyRef, them: ArmyRef) -> cython.bint:
    """The rival king is in the pawn's path, and ours has not got ahead of the pawn."""
    rank: cython.int = lowest(us.kinds[PAWN]) >> 3
    in_path: Bits = ahead_of(us.kinds[PAWN]) & flip(them.kinds[KING])
    return in_path != 0 and us.king >> 3 <= rank

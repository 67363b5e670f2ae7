"""The network's inputs. A few dozen are active for each side, and each is a row's number.

Given only where the pieces stand, it would need far more games to learn from. So it is also told
what the other features have already worked out: who attacks what, and which pawns are passed.
Each `add…` function writes inputs from `out` on, and returns the place after its last.
"""

import cython
from cython.cimports.engine.evaluation.chess.army import ArmyRef, passed_pawns_of
from cython.cimports.engine.evaluation.chess.inputs import (
    ACTIVITY,
    ADVANCE,
    BALANCE,
    CHECKS,
    CONTEST,
    DANGER,
    END,
    FROM_KING,
    KING_RING,
    LEAD,
    MOBILITY,
    NEARNESS,
    OFFICERS,
    PASSER,
    PAWNS,
    SQUARE,
    THREATS,
    TURN,
    Attacks,
    AttacksRef,
    Perspective,
    PerspectiveRef,
)
from cython.cimports.engine.evaluation.chess.layers import ROWS, Cursor, InputList
from cython.cimports.engine.rules.bits import Bits, has, lowest, popcount
from cython.cimports.engine.rules.chess.attacks import DARK_SQUARES, flip
from cython.cimports.engine.rules.chess.board import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

assert cython.cast(cython.int, END) == cython.cast(cython.int, ROWS)


def describe(armies: ArmyRef, lead: cython.int, sides: cython.pointer[InputList]) -> cython.void:
    """All the inputs. The mover comes first. `lead` is the sum of the other features."""
    side: cython.int
    for side in range(2):
        us: ArmyRef = armies + side
        them: ArmyRef = armies + 1 - side
        out: Cursor = add_pawn_king_inputs(us, them, sides[side].of)
        out = add_other_inputs(us, them, -lead if side else lead, out)
        sides[side].count = out - sides[side].of


def add_pawn_king_inputs(us: ArmyRef, them: ArmyRef, out: Cursor) -> Cursor:
    """The inputs that depend on nothing but the pawns and the kings."""
    view: Perspective = perspective_of(us, them)
    pawns: Bits = us.kinds[PAWN]
    while pawns:
        out = add_place(out, cython.address(view), PAWN, lowest(pawns))
        pawns &= pawns - 1
    pawns = passed_pawns_of(us, them)
    while pawns:
        out = add_nearness(out, cython.address(view), PASSER, lowest(pawns))
        pawns &= pawns - 1
    return add_place(out, cython.address(view), KING, us.king)


def add_other_inputs(us: ArmyRef, them: ArmyRef, lead: cython.int, out: Cursor) -> Cursor:
    """All the others."""
    theirs: Attacks = attacks_by(them)
    out = add(out, TURN + us.to_move)
    out = add_pawns(us, them, cython.address(theirs), out)
    out = add_officers(us, them, cython.address(theirs), out)
    out = add_kings(us, cython.address(theirs), out)
    out = add_material(us, them, out)
    out = add(out, THREATS + clip(us.threats // 16 + 3, 15))
    return add(out, LEAD + clip((lead + 640) // 40, 31))


def perspective_of(us: ArmyRef, them: ArmyRef) -> Perspective:
    view = cython.declare(Perspective)
    view.orientations[0] = 7 if us.king & 4 else 0
    view.orientations[1] = 63 if them.king & 4 else 56
    view.kings[0] = spread(us.king ^ view.orientations[0])
    view.kings[1] = spread(them.king ^ 56 ^ view.orientations[1])
    return view


def attacks_by(them: ArmyRef) -> Attacks:
    theirs = cython.declare(Attacks)
    theirs.once = flip(them.attacked)
    theirs.twice = flip(them.attacked_twice)
    theirs.by_lesser[PAWN] = 0
    theirs.by_lesser[KNIGHT] = theirs.by_lesser[BISHOP] = flip(them.attacks[PAWN])
    theirs.by_lesser[ROOK] = flip(them.attacks[PAWN] | them.attacks[KNIGHT] | them.attacks[BISHOP])
    theirs.by_lesser[QUEEN] = theirs.by_lesser[ROOK] | flip(them.attacks[ROOK])
    return theirs


def add_pawns(us: ArmyRef, them: ArmyRef, theirs: AttacksRef, out: Cursor) -> Cursor:
    pawns: Bits = us.kinds[PAWN] & theirs.once
    while pawns:
        out = add_contest(out, us, theirs, PAWN, lowest(pawns))
        pawns &= pawns - 1
    pawns = passed_pawns_of(us, them)
    while pawns:
        square: cython.int = lowest(pawns)
        row: cython.int = ((square >> 3) - 1) * 2 + has(flip(them.all), square + 8)
        row = (row * 2 + has(theirs.once, square + 8)) * 2 + has(us.attacked, square + 8)
        out = add(out, ADVANCE + (row * 2 + has(us.attacked, square)) * 2 + us.to_move)
        pawns &= pawns - 1
    return out


def add_officers(us: ArmyRef, them: ArmyRef, theirs: AttacksRef, out: Cursor) -> Cursor:
    view: Perspective = perspective_of(us, them)
    barred: Bits = us.all | theirs.once & ~us.attacked_twice
    unguarded: Bits = ~theirs.by_lesser[KNIGHT]  # By pawns.
    for index in range(us.officer_count):
        kind: cython.int = us.officers[index].kind
        square: cython.int = us.officers[index].square
        attacks: Bits = us.officers[index].attacks
        out = add_place(out, cython.address(view), kind, square)
        out = add_contest(out, us, theirs, kind, square)

        safe_moves: cython.int = min(15, popcount(attacks & ~barred & ~theirs.by_lesser[kind]))
        must_flee: cython.int = has(theirs.by_lesser[kind] | theirs.once & ~us.attacked, square)
        row: cython.int = ((kind - KNIGHT) * 16 + safe_moves) * 2 + must_flee
        out = add(out, MOBILITY + row * 2 + us.to_move)

        at_the_king: cython.int = min(3, popcount(attacks & flip(them.zone)))
        targets: cython.int = min(2, popcount(attacks & flip(them.all) & unguarded))
        inroads: cython.int = min(3, popcount((attacks & unguarded) >> 32) + 1 >> 1)
        out = add(out, ACTIVITY + (((kind - KNIGHT) * 4 + at_the_king) * 3 + targets) * 4 + inroads)
    return out


def add_kings(us: ArmyRef, theirs: AttacksRef, out: Cursor) -> Cursor:
    """How our king stands, and what we have against theirs."""
    ring: Bits = us.attacks[KING]
    flights: cython.int = min(3, popcount(ring & ~us.all & ~theirs.once))
    weak: cython.int = min(3, popcount(ring & theirs.once & ~us.attacked_twice))
    stormed: cython.int = min(3, popcount(ring & theirs.twice))
    out = add(out, KING_RING + (flights * 4 + weak) * 4 + stormed)
    out = add(out, DANGER + clip((us.danger + 100) // 40, 15))
    return add(out, CHECKS + (us.safe_checks * 2 + (us.kinds[QUEEN] != 0)) * 2 + us.to_move)


def add_material(us: ArmyRef, them: ArmyRef, out: Cursor) -> Cursor:
    pawns: cython.int = popcount(us.kinds[PAWN])
    out = add(out, PAWNS + pawns * 3 + popcount(us.castling))
    row: cython.int = us.kinds[QUEEN] != 0
    kind: cython.int
    for kind in range(KNIGHT, QUEEN):
        row = row * 3 + min(2, popcount(us.kinds[kind]))
    out = add(out, OFFICERS + row)
    opposite_bishops: cython.bint = (
        (popcount(us.kinds[BISHOP]) == 1)
        & (popcount(them.kinds[BISHOP]) == 1)
        & (popcount((us.kinds[BISHOP] | flip(them.kinds[BISHOP])) & DARK_SQUARES) == 1)
    )
    row = clip(us.material - them.material + 4, 8) * 7
    row += clip(pawns - popcount(them.kinds[PAWN]) + 3, 6)
    return add(out, BALANCE + row * 2 + opposite_bishops)


def add_place(out: Cursor, view: PerspectiveRef, kind: cython.int, square: cython.int) -> Cursor:
    out.own = SQUARE + 64 * kind + (square ^ view.orientations[0])
    out.rival = SQUARE + 64 * kind + (square ^ view.orientations[1])
    return add_nearness(out + 1, view, kind, square)


def add_nearness(out: Cursor, view: PerspectiveRef, kind: cython.int, square: cython.int) -> Cursor:
    on_the_king: cython.int = NEARNESS + kind * FROM_KING + 7 * 11 + 3
    out.own = on_the_king + spread(square ^ view.orientations[0]) - view.kings[0]
    out.rival = on_the_king + spread(square ^ view.orientations[1]) - view.kings[1]
    return out + 1


def add_contest(
    out: Cursor, us: ArmyRef, theirs: AttacksRef, kind: cython.int, square: cython.int
) -> Cursor:
    """How cheap a piece attacks this one, how well it is guarded, and whether a second attacks."""
    attack: cython.int = has(theirs.once, square) + has(theirs.by_lesser[QUEEN], square)
    attack += has(theirs.by_lesser[ROOK], square) + has(theirs.by_lesser[KNIGHT], square)
    guard: cython.int = has(us.attacked, square) + has(us.attacked_twice, square)
    guard = max(3 * has(us.attacks[PAWN], square), guard)
    row: cython.int = ((kind * 5 + attack) * 4 + guard) * 2 + has(theirs.twice, square)
    return add(out, CONTEST + row * 2 + us.to_move)


def add(out: Cursor, row: cython.int) -> Cursor:
    out.own = out.rival = row
    return out + 1


def spread(square: cython.int) -> cython.int:
    """On a board eleven files wide, where the difference of two squares tells how they lie."""
    return square + 3 * (square >> 3)


def clip(value: cython.int, most: cython.int) -> cython.int:
    return max(0, min(most, value))

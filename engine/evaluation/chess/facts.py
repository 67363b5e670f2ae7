"""What the network is told of a position: a few dozen facts about each side, each a row's number.

Given only where the pieces stand, it would need far more games to learn from. So it is also told
what the other features have already worked out: who attacks what, and which pawns are passed.
Each `add…` function writes facts from `out` on, and returns the place after its last.
"""

import cython
from cython.cimports.engine.evaluation.chess.army import ArmyRef, passed_pawns_of
from cython.cimports.engine.evaluation.chess.facts import (
    ACTIVITY,
    ADVANCE,
    BALANCE,
    CHECKS,
    COURT,
    DANGER,
    END,
    FREEDOM,
    LEAD,
    MENACE,
    OFFICERS,
    PASSER,
    PAWNS,
    TURN,
    Outlook,
    OutlookRef,
    add,
    add_contest,
    add_nearness,
    add_place,
    clip,
    spread,
)
from cython.cimports.engine.evaluation.chess.layers import ROWS, Cursor, Facts
from cython.cimports.engine.rules.bits import Bits, has, lowest, popcount
from cython.cimports.engine.rules.chess.attacks import DARK_SQUARES, flip
from cython.cimports.engine.rules.chess.board import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

assert cython.cast(cython.int, END) == cython.cast(cython.int, ROWS)


def describe(armies: ArmyRef, lead: cython.int, sides: cython.pointer[Facts]) -> cython.void:
    """All the facts. The mover comes first. `lead` is the sum of the other features."""
    side: cython.int
    for side in range(2):
        us: ArmyRef = armies + side
        them: ArmyRef = armies + 1 - side
        out: Cursor = add_ground(us, them, sides[side].of)
        sides[side].count = add_play(us, them, -lead if side else lead, out) - sides[side].of


def add_ground(us: ArmyRef, them: ArmyRef, out: Cursor) -> Cursor:
    """The facts that depend on nothing but the pawns and the kings."""
    view: Outlook = outlook_of(us, them)
    pawns: Bits = us.kinds[PAWN]
    while pawns:
        out = add_place(out, cython.address(view), PAWN, lowest(pawns))
        pawns &= pawns - 1
    pawns = passed_pawns_of(us, them)
    while pawns:
        out = add_nearness(out, cython.address(view), PASSER, lowest(pawns))
        pawns &= pawns - 1
    return add_place(out, cython.address(view), KING, us.king)


def add_play(us: ArmyRef, them: ArmyRef, lead: cython.int, out: Cursor) -> Cursor:
    """All the others."""
    view: Outlook = outlook_of(us, them)
    out = add(out, TURN + us.to_move)
    out = add_pawns(us, them, cython.address(view), out)
    out = add_officers(us, them, cython.address(view), out)
    out = add_kings(us, cython.address(view), out)
    out = add_material(us, them, out)
    out = add(out, MENACE + clip(us.threats // 16 + 3, 15))
    return add(out, LEAD + clip((lead + 640) // 40, 31))


def outlook_of(us: ArmyRef, them: ArmyRef) -> Outlook:
    view = cython.declare(Outlook)
    view.turnings[0] = 7 if us.king & 4 else 0
    view.turnings[1] = 63 if them.king & 4 else 56
    view.kings[0] = spread(us.king ^ view.turnings[0])
    view.kings[1] = spread(them.king ^ 56 ^ view.turnings[1])
    view.attacked = flip(them.attacked)
    view.attacked_twice = flip(them.attacked_twice)
    view.by_lesser[PAWN] = 0
    view.by_lesser[KNIGHT] = view.by_lesser[BISHOP] = flip(them.attacks[PAWN])
    view.by_lesser[ROOK] = flip(them.attacks[PAWN] | them.attacks[KNIGHT] | them.attacks[BISHOP])
    view.by_lesser[QUEEN] = view.by_lesser[ROOK] | flip(them.attacks[ROOK])
    return view


def add_pawns(us: ArmyRef, them: ArmyRef, view: OutlookRef, out: Cursor) -> Cursor:
    pawns: Bits = us.kinds[PAWN] & view.attacked
    while pawns:
        out = add_contest(out, us, view, PAWN, lowest(pawns))
        pawns &= pawns - 1
    pawns = passed_pawns_of(us, them)
    while pawns:
        square: cython.int = lowest(pawns)
        row: cython.int = ((square >> 3) - 1) * 2 + has(flip(them.all), square + 8)
        row = (row * 2 + has(view.attacked, square + 8)) * 2 + has(us.attacked, square + 8)
        out = add(out, ADVANCE + (row * 2 + has(us.attacked, square)) * 2 + us.to_move)
        pawns &= pawns - 1
    return out


def add_officers(us: ArmyRef, them: ArmyRef, view: OutlookRef, out: Cursor) -> Cursor:
    barred: Bits = us.all | view.attacked & ~us.attacked_twice
    unguarded: Bits = ~view.by_lesser[KNIGHT]  # By pawns.
    for index in range(us.officer_count):
        kind: cython.int = us.officers[index].kind
        square: cython.int = us.officers[index].square
        attacks: Bits = us.officers[index].attacks
        out = add_contest(add_place(out, view, kind, square), us, view, kind, square)

        safe_moves: cython.int = min(15, popcount(attacks & ~barred & ~view.by_lesser[kind]))
        must_flee: cython.int = has(view.by_lesser[kind] | view.attacked & ~us.attacked, square)
        row: cython.int = ((kind - KNIGHT) * 16 + safe_moves) * 2 + must_flee
        out = add(out, FREEDOM + row * 2 + us.to_move)

        at_the_king: cython.int = min(3, popcount(attacks & flip(them.zone)))
        targets: cython.int = min(2, popcount(attacks & flip(them.all) & unguarded))
        inroads: cython.int = min(3, popcount((attacks & unguarded) >> 32) + 1 >> 1)
        out = add(out, ACTIVITY + (((kind - KNIGHT) * 4 + at_the_king) * 3 + targets) * 4 + inroads)
    return out


def add_kings(us: ArmyRef, view: OutlookRef, out: Cursor) -> Cursor:
    """How our king stands, and what we have against theirs."""
    court: Bits = us.attacks[KING]
    flights: cython.int = min(3, popcount(court & ~us.all & ~view.attacked))
    weak: cython.int = min(3, popcount(court & view.attacked & ~us.attacked_twice))
    stormed: cython.int = min(3, popcount(court & view.attacked_twice))
    out = add(out, COURT + (flights * 4 + weak) * 4 + stormed)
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

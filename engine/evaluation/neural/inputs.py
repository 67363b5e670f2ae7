"""What the network is shown. The side about to roll has inputs 0 to 118, and the other 119 to 237:

0 … 99     four for each point and the bar: one checker, two, more, and half the number beyond three
100 … 104  the race        105 … 107  a race without contact        108 … 118  contact

Input 238 is the lead in the race, and 239 is always 1. Any change here calls for training again.
"""

import cython
from cython.cimports.engine.evaluation.blockades import rolls_stopped
from cython.cimports.engine.evaluation.neural.inputs import (
    MEASURES,
    SIDE_INPUTS,
    Summary,
    SummaryRef,
)
from cython.cimports.engine.evaluation.neural.layers import InputsRef
from cython.cimports.engine.rules.backgammon.board import (
    BAR,
    FAR_HOME,
    HOME,
    OFF,
    Side,
    facing,
    highest,
    points_with,
)
from cython.cimports.engine.rules.bits import Bits, bit, lowest, popcount
from cython.cimports.libc.math import sqrt


def describe(mine: Side, theirs: Side, inputs: InputsRef) -> cython.bint:
    """Fill in the inputs, and tell whether there is still contact."""
    sides = cython.declare(Summary[2])
    us: SummaryRef = cython.address(sides[0])
    them: SummaryRef = cython.address(sides[1])
    inputs.count = 0
    add_checkers(mine, 0, us, inputs)
    add_checkers(theirs, SIDE_INPUTS, them, inputs)
    add(inputs, 2 * SIDE_INPUTS, lead(us.pips - 4, them.pips))
    add(inputs, 2 * SIDE_INPUTS + 1, 1)
    if us.rear + them.rear <= BAR:
        add_race(us, them, inputs)
        add_race(them, us, inputs)
        return False
    add_contact(us, them, inputs)
    add_contact(them, us, inputs)
    return True


def lead(ours: cython.float, theirs: cython.float) -> cython.float:
    """A lead in pips against the spread of the dice, bent to lie within ±2."""
    gap: cython.float = theirs - ours
    return 2 * gap / sqrt(gap * gap + 6 * (ours + theirs + 8))


def add(inputs: InputsRef, index: cython.int, value: cython.float) -> cython.void:
    inputs.index[inputs.count] = index
    inputs.value[inputs.count] = value
    inputs.count += value != 0


def add_checkers(
    checkers: Side, base: cython.int, us: SummaryRef, inputs: InputsRef
) -> cython.void:
    held: Bits = points_with(checkers, 1)
    made: Bits = 0
    pips: cython.int = 0
    pips_to_home: cython.int = 0
    rest: Bits = held
    while rest:
        point: cython.int = lowest(rest)
        count: cython.int = checkers[point]
        rest &= rest - 1
        add(inputs, base + 4 * (point - 1) + min(count, 3) - 1, 1)
        add(inputs, base + 4 * (point - 1) + 3, max(0, count - 3) * 0.5)
        made |= cython.cast(Bits, count > 1) << point
        pips += count * point
        pips_to_home += count * max(0, point - HOME)
    us.checkers = checkers
    us.base = base + MEASURES
    us.held = held
    us.made = made & ~bit(BAR)
    us.rear = highest(held)
    us.pips = pips
    us.pips_to_home = pips_to_home
    add(inputs, us.base, (pips - 100) * 0.01)
    add(inputs, us.base + 1, pips_to_home * 0.015)
    add(inputs, us.base + 2, checkers[OFF] * 0.2)
    add(inputs, us.base + 3, checkers[OFF] > 0)
    add(inputs, us.base + 4, (us.rear - 18) * 0.1)


def add_race(us: SummaryRef, them: SummaryRef, inputs: InputsRef) -> cython.void:
    """The dice needed to get home, and the race to save a gammon."""
    crossings: cython.int = 0
    point: cython.int
    for point in range(HOME + 1, us.rear + 1):
        crossings += us.checkers[point] * ((point - 1) // HOME)
    add(inputs, us.base + 5, crossings * 0.15)
    add(inputs, us.base + 6, us.checkers[OFF] & 1)
    if not us.checkers[OFF]:
        wastage: cython.int = 7 + 2 * them.checkers[1] + them.checkers[2]
        add(inputs, us.base + 7, lead(them.pips + wastage, us.pips_to_home + crossings + 5) + 2)


def add_contact(us: SummaryRef, them: SummaryRef, inputs: InputsRef) -> cython.void:
    last: cython.int = BAR - them.rear
    to_pass: cython.int = 0  # The pips that would end contact.
    to_spare: cython.int = 0  # Those that can be played without moving a back checker.
    rest: Bits = us.held
    while rest:
        point: cython.int = lowest(rest)
        rest &= rest - 1
        to_pass += us.checkers[point] * max(0, point - last)
        to_spare += us.checkers[point] * max(0, point - HOME) * (point < FAR_HOME)
    closed: cython.int = popcount(them.made & (bit(HOME + 1) - 1))
    add(inputs, us.base + 8, (to_pass - 80) * 0.01)
    add(inputs, us.base + 9, to_spare * 0.02)
    add(inputs, us.base + 10, closed * closed * 0.04)
    add(inputs, us.base + 11, closed * closed * 0.04 * min(us.checkers[BAR], 3))
    add(inputs, us.base + 12, us.made >= bit(FAR_HOME - 1))
    add_blockade(us, them, inputs)
    add_shots(us, them, inputs)


def add_blockade(us: SummaryRef, them: SummaryRef, inputs: InputsRef) -> cython.void:
    """The rolls that stop our last checker, and those that would at the wall's strongest."""
    wall: Bits = facing(them.made) << 12
    fewest: cython.int = 36
    fewest_ahead: cython.int = 36
    point: cython.int
    for point in range(15, BAR + 1):
        escapes: cython.int = 36 - rolls_stopped(wall, point)
        fewest = min(fewest, escapes)
        fewest_ahead = fewest if point <= us.rear else fewest_ahead
    add(inputs, us.base + 13, rolls_stopped(wall, us.rear) * 0.04)
    add(inputs, us.base + 14, (36 - fewest) * 0.04)
    add(inputs, us.base + 15, (36 - fewest_ahead) * (36 - fewest_ahead) * 0.0015)


def add_shots(us: SummaryRef, them: SummaryRef, inputs: InputsRef) -> cython.void:
    """The rolls that hit, those that have two blots in reach, and the pips that a hit takes."""
    blots: Bits = facing(them.held ^ them.made) & (bit(us.rear) - 1)
    if not blots:
        return
    free: Bits = ~facing(them.made)
    on_bar: cython.int = us.checkers[BAR]
    first = cython.declare(Bits[7])  # By die: where it lands, and what can then play the other.
    then = cython.declare(Bits[7])
    shots: cython.int = 0
    double_shots: cython.int = 0
    pips: cython.int = 0
    high: cython.int
    low: cython.int
    for high in range(1, 7):
        first[high] = (bit(BAR) if on_bar else us.held) >> high & free
        then[high] = us.held | first[high] if on_bar < 2 and first[high] else 0
        hits: Bits = reach_of_double(us.held, on_bar, free, high) & blots
        shots += hits != 0
        double_shots += hits & (hits - 1) != 0
        pips += highest(hits)
        for low in range(1, high):
            hits = (first[high] | first[low] | then[high] >> low | then[low] >> high) & blots
            shots += 2 * (hits != 0)
            double_shots += 2 * (hits & (hits - 1) != 0)
            pips += 2 * highest(hits)
    add(inputs, us.base + 16, shots * 0.05)
    add(inputs, us.base + 17, double_shots * 0.08)
    add(inputs, us.base + 18, pips * 0.004)


def reach_of_double(held: Bits, on_bar: cython.int, free: Bits, die: cython.int) -> Bits:
    reached: Bits = bit(BAR - die) & free if on_bar else 0
    if on_bar and not reached:
        return 0
    _: cython.int
    for _ in range(4 - on_bar):
        reached |= (held | reached) >> die & free
    return reached

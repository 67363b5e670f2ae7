"""Backgammon's evaluation, in expected points for the side about to roll.

Chance nodes average it, so it has to be linear in the result. The positional terms add up to an
advantage of any size; `saturation` bends that to P(win) − P(loss), and gammons are added on top.
"""

import cython
from cython.cimports.engine.evaluation.backgammon import POSITIONAL, Army, Survey
from cython.cimports.engine.evaluation.blockades import rolls_stopped
from cython.cimports.engine.evaluation.evaluator import Values
from cython.cimports.engine.rules.backgammon.board import (
    BAR,
    FAR_HOME,
    HOME,
    OFF,
    Side,
    facing,
    highest,
)
from cython.cimports.engine.rules.backgammon.position import Backgammon
from cython.cimports.engine.rules.bits import Bits, bit, lowest, popcount
from cython.cimports.libc.math import sqrt

from engine.evaluation.terms import Feature

if not cython.compiled:
    from engine.evaluation.evaluator import Evaluator
    from engine.rules.position import Position

ROLL_PIPS = cython.declare(cython.double, 49 / 6)  # The mean, with doubles counted twice.
MAX_CONTACT_LEAD = cython.declare(cython.double, 1.5)

# By point, from OFF to BAR. A checker deep in the home board wastes part of the die that takes it
# off, and each crossing into a new quarter of the board wastes a little.
PIP_COST = cython.declare(cython.double[26])
PIP_COST[:] = [0, 3.3, 3.6, 4.1, 4.7, 5.4, 6.2] + [p + 0.4 * ((p + 5) // 6) for p in range(7, 26)]
POINT_WORTH = cython.declare(cython.double[26])
POINT_WORTH[:] = [0, 0.15, 0.3, 0.55, 0.8, 1, 1, 0.55, 0.45, 0.3, 0.2, 0.15, 0.1, 0.2] + [0.1] * 12
ANCHOR_WORTH = cython.declare(cython.double[26])
ANCHOR_WORTH[:] = [0] * 18 + [0.7, 0.8, 1, 0.9, 0.6, 0.35, 0.25, 0]


class BackgammonEvaluator(Evaluator):
    features = (
        Feature("race", 0.6, "The lead in pips over √(all pips). It counts less during contact."),
        Feature(
            "shots", 0.24, "The chance to hit a blot with this roll, times what the hit gains."
        ),
        Feature(
            "blots", -0.08, "The same for the opponent, if the mover's blots stay as they are."
        ),
        Feature("bar", -0.4, "Checkers on the bar, by how closed the board that they face is."),
        Feature("points", 0.12, "Points made, from 1 for the five and six points to 0.1."),
        Feature("home_board", 0.006, "The square of the number of home points made."),
        Feature("blockade", 0.4, "The square of the share of rolls that stop the rear checkers."),
        Feature("prime", 0.02, "The square of the longest wall's length beyond two points."),
        Feature("anchor", 0.15, "The best point held at the far end: 1 for the twenty point."),
        Feature("stragglers", -0.05, "Checkers yet to escape the far home board, two at most."),
        Feature("stacks", -0.015, "Checkers beyond the third on a point; beyond the fifth, twice."),
        Feature("buried", -0.04, "Checkers out of play on the lowest points during contact."),
        Feature("borne_off", 0.04, "Checkers borne off during contact."),
        Feature("builders", 0.02, "Points from the five to the midpoint with a checker to spare."),
        Feature("saturation", 1, "What bends the terms above into P(win) − P(loss)."),
        Feature("gammon_chances", 1, "The extra points expected from gammons and backgammons won."),
        Feature("gammon_risk", -1, "The extra points expected from those lost."),
    )
    unit = 0.1

    def measure(self, position: Position, out: Values) -> cython.void:
        sides = cython.declare(Survey[2])
        us: Army = cython.address(sides[0])
        them: Army = cython.address(sides[1])
        survey(cython.cast(Backgammon, position).board.checkers[position.turn], us)
        survey(cython.cast(Backgammon, position).board.checkers[position.turn ^ 1], them)
        index: cython.int
        for index in range(POSITIONAL):
            out[index] = 0
        out[0] = (them.pips - us.pips + ROLL_PIPS / 2) / sqrt(us.pips + them.pips)
        contact: cython.bint = us.rear + them.rear > BAR
        if contact:
            out[0] *= 0.22 + 0.6 / (1 + (entanglement(us, them) + entanglement(them, us)) / 40.0)
            # While a shot can still come, no lead in the race is decisive.
            out[0] = MAX_CONTACT_LEAD * squash(out[0] / MAX_CONTACT_LEAD)
            out[1] = shots(us, them)
            out[2] = shots(them, us)
            add_structure(us, them, 1, out)
            add_structure(them, us, -1, out)
        advantage: cython.double = 0
        for index in range(POSITIONAL):
            advantage += out[index] * self.weights[index]
        edge: cython.double = squash(advantage)
        if contact:  # One lucky shot can turn any game, so certainty comes more slowly.
            edge = advantage / sqrt(1.4 + advantage * advantage)
        out[POSITIONAL] = edge - advantage
        out[POSITIONAL + 1] = (1 + edge) / 2 * extra_points(us, them, contact, 0.5)
        out[POSITIONAL + 2] = (1 - edge) / 2 * extra_points(them, us, contact, -0.5)


def squash(x: cython.double) -> cython.double:
    """Close to tanh, but by arithmetic that rounds alike on every machine."""
    stretched: cython.double = x + x * x * x / 6
    return stretched / sqrt(1 + stretched * stretched)


def survey(checkers: Side, army: Army) -> cython.void:
    held: Bits = 0
    made: Bits = 0
    pips: cython.double = 0
    pips_to_home: cython.int = 0
    point: cython.int
    for point in range(1, BAR + 1):
        count: cython.int = checkers[point]
        held |= cython.cast(Bits, count > 0) << point
        made |= cython.cast(Bits, count > 1) << point
        pips += count * PIP_COST[point]
        pips_to_home += count * max(0, point - HOME)
    army.checkers = checkers
    army.held = held
    army.made = made & ~bit(BAR)
    army.rear = highest(held)
    army.home_points = popcount(made & (bit(HOME + 1) - 1))
    army.pips = pips
    army.pips_to_home = pips_to_home


def entanglement(us: Army, them: Army) -> cython.int:
    """The pips needed to get every checker past the opponent's last."""
    last: cython.int = BAR - them.rear
    pips: cython.int = 0
    point: cython.int
    for point in range(last + 1, us.rear + 1):
        pips += us.checkers[point] * (point - last)
    return pips


def landings(held: Bits, on_bar: cython.int, free: Bits, high: cython.int, low: cython.int) -> Bits:
    """The points on which a roll can land a checker."""
    reached: Bits = 0
    if high == low:
        hops: cython.int = 4
        if on_bar:
            reached = bit(BAR - high) & free
            hops = hops - on_bar if reached else 0
        while hops > 0:
            reached |= (held | reached) >> high & free
            hops -= 1
        return reached
    starts: Bits = bit(BAR) if on_bar else held
    by_high: Bits = starts >> high & free
    by_low: Bits = starts >> low & free
    if on_bar < 2 and by_high:
        reached |= (held | by_high) >> low
    if on_bar < 2 and by_low:
        reached |= (held | by_low) >> high
    return by_high | by_low | reached & free


def shots(us: Army, them: Army) -> cython.double:
    """A hit gains the pips that the blot loses and a tempo, and more behind a strong board."""
    blots: Bits = facing(them.held ^ them.made)
    if not blots & (bit(us.rear) - 1):
        return 0
    free: Bits = ~facing(them.made)
    gain: cython.int = 0
    high: cython.int
    low: cython.int
    for high in range(1, 7):
        for low in range(1, high + 1):
            hits: Bits = landings(us.held, us.checkers[BAR], free, high, low) & blots
            if hits:
                gain += (highest(hits) + 3) * (1 if high == low else 2)
    return gain / (36.0 * 24) * (1 + us.home_points * us.home_points / 9.0)


def blockade(us: Army, them: Army) -> cython.double:
    """The mean over the opponent's last two checkers."""
    wall: Bits = facing(us.made) << 12
    second: cython.int = them.rear
    if them.checkers[second] == 1:
        second = highest(them.held ^ bit(second))
    last_stopped: cython.double = rolls_stopped(wall, them.rear) / 36.0
    second_stopped: cython.double = rolls_stopped(wall, second) / 36.0
    return (last_stopped * last_stopped + second_stopped * second_stopped) / 2


def prime(us: Army, them: Army) -> cython.int:
    """The longest run of points made in front of the opponent's last checker, six at most."""
    wall: Bits = us.made >> BAR - them.rear
    length: cython.int = 0
    while wall and length < 6:
        wall &= wall >> 1
        length += 1
    return length


def add_structure(us: Army, them: Army, sign: cython.double, out: Values) -> cython.void:
    """One side's share of the features that are the mover's count less the opponent's."""
    worth: cython.double = 0
    anchor: cython.double = 0
    stacked: cython.int = 0
    spares: Bits = us.held ^ us.made
    points: Bits = us.made
    while points:
        point: cython.int = lowest(points)
        points &= points - 1
        worth += POINT_WORTH[point]
        anchor = max(anchor, ANCHOR_WORTH[point])
        spares |= cython.cast(Bits, us.checkers[point] > 2) << point
        stacked += max(0, us.checkers[point] - 3) + max(0, us.checkers[point] - 5)
    stragglers: cython.int = 0
    for point in range(FAR_HOME, us.rear + 1):
        stragglers += us.checkers[point]
    wall: cython.int = max(0, prime(us, them) - 2)
    out[3] += sign * us.checkers[BAR] * (0.12 + them.home_points * them.home_points / 36.0)
    out[4] += sign * worth
    out[5] += sign * us.home_points * us.home_points
    out[6] += sign * blockade(us, them)
    out[7] += sign * wall * wall
    out[8] += sign * anchor
    out[9] += sign * min(stragglers, 2)
    out[10] += sign * stacked
    out[11] += sign * (us.checkers[1] + 0.6 * us.checkers[2] + 0.5 * max(0, us.checkers[3] - 2))
    out[12] += sign * us.checkers[OFF]
    out[13] += sign * popcount(spares & (bit(14) - bit(5)))


def too_slow(pips: cython.double, winner: Army, lead: cython.double) -> cython.double:
    """The chance that the winner, `lead` rolls ahead, is off before the loser plays these pips."""
    needed: cython.double = pips / ROLL_PIPS
    allowed: cython.double = winner.pips / ROLL_PIPS
    return (1 + squash(1.8 * (needed - allowed + lead) / sqrt(needed + allowed))) / 2


def extra_points(
    winner: Army, loser: Army, contact: cython.bint, lead: cython.double
) -> cython.double:
    """What gammons and backgammons add to a win, on average."""
    if loser.checkers[OFF]:
        return 0
    gammon: cython.double = 0
    if loser.pips_to_home:
        gammon = too_slow(1.1 * loser.pips_to_home + 4, winner, lead)
    if contact:
        shut_out: cython.double = loser.checkers[BAR] * winner.home_points * winner.home_points
        gammon = max(gammon, min(0.9, loser.pips_to_home / 340.0 * (1 + shut_out / 30)))
    pips_to_leave: cython.int = 0
    point: cython.int
    for point in range(FAR_HOME, loser.rear + 1):
        pips_to_leave += loser.checkers[point] * (point - FAR_HOME + 2)
    return gammon * (1 + too_slow(pips_to_leave, winner, lead)) if pips_to_leave else gammon

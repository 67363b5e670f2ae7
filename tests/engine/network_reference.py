"""Backgammon's network, slowly and in double precision, from lists of checkers."""

import math
from array import array
from itertools import product

INPUTS, HIDDEN, OUTPUTS, PADDED_BIASES = 240, 128, 5, 16
ROLLS = list(product(range(1, 7), repeat=2))


def pips(side, beyond=0):
    return sum(count * max(0, point - beyond) for point, count in enumerate(side))


def rear(side):
    return max(point for point, count in enumerate(side) if count)


def lead(ours, theirs):
    return 2 * (theirs - ours) / math.sqrt((theirs - ours) ** 2 + 6 * (ours + theirs + 8))


def in_contact(us, them):
    return rear(us) + rear(them) > 25


def landings(us, blocked, dice):
    """Every point on which some order of the dice can put a checker down."""
    found = set()
    for die in set(dice):
        rest = list(dice)
        rest.remove(die)
        for origin in [25] if us[25] else [point for point in range(1, 25) if us[point]]:
            if origin > die and origin - die not in blocked:
                moved = list(us)
                moved[origin] -= 1
                moved[origin - die] += 1
                found |= {origin - die} | landings(moved, blocked, rest)
    return found


def contact_measures(us, them):
    blocked = {25 - point for point in range(1, 25) if them[point] > 1}
    blots = {25 - point for point in range(1, 25) if them[point] == 1}
    stopped = {
        p: sum({p - a, p - b} <= blocked or p - a - b in blocked for a, b in ROLLS)
        for p in range(1, 26)
    }
    reach = {(a, b): landings(us, blocked, [a, b] * (1 + (a == b))) for a, b in ROLLS if a >= b}
    hits = [reach[max(roll), min(roll)] & blots for roll in ROLLS]
    closed = sum(count > 1 for count in them[1:7]) ** 2 * 0.04
    return [
        (pips(us, 25 - rear(them)) - 80) * 0.01,
        pips(us[:19], 6) * 0.02,
        closed,
        closed * min(us[25], 3),
        max(us[18:25]) > 1,
        stopped[rear(us)] * 0.04,
        max(stopped[p] for p in range(15, 26)) * 0.04,
        max((stopped[p] for p in range(15, rear(us) + 1)), default=0) ** 2 * 0.0015,
        sum(map(bool, hits)) * 0.05,
        sum(len(hit) > 1 for hit in hits) * 0.08,
        sum(max(hit, default=0) for hit in hits) * 0.004,
    ]


def race_measures(us, them):
    crossings = sum(us[point] * ((point - 1) // 6) for point in range(1, 26))
    gammon = lead(pips(them) + 7 + 2 * them[1] + them[2], pips(us, 6) + crossings + 5) + 2
    return [crossings * 0.15, us[0] % 2, 0 if us[0] else gammon]


def side_inputs(us, them):
    values = [v for n in us[1:] for v in (n == 1, n == 2, n > 2, max(0, n - 3) / 2)]
    values += [(pips(us) - 100) / 100, pips(us, 6) * 0.015, us[0] / 5, us[0] > 0]
    values += [(rear(us) - 18) / 10]
    if in_contact(us, them):
        return values + [0] * 3 + contact_measures(us, them)
    return values + race_measures(us, them) + [0] * 11


def logistic(x):
    small = min(abs(x), 24) / 16
    return 1 / (1 + (1 + small + small**2 / 2) ** math.copysign(16, -x))


def chances(content, us, them):
    """Win, gammon and backgammon for the side about to roll, then for the other."""
    size = (INPUTS + OUTPUTS) * HIDDEN + PADDED_BIASES
    weights = array("f", content)[size * in_contact(us, them) :]
    rows = [weights[row * HIDDEN : (row + 1) * HIDDEN] for row in range(INPUTS + OUTPUTS + 1)]
    inputs = [*side_inputs(us, them), *side_inputs(them, us), lead(pips(us) - 4, pips(them)), 1]
    sums = [sum(x * rows[i][unit] for i, x in enumerate(inputs) if x) for unit in range(HIDDEN)]
    hidden = [max(total, total / 16) for total in sums]
    out = [
        logistic(rows[-1][o] + sum(h * w for h, w in zip(hidden, rows[INPUTS + o], strict=True)))
        for o in range(OUTPUTS)
    ]
    found = []
    for win, gammon, backgammon, loser in ((*out[:3], them), (1 - out[0], *out[3:], us)):
        gammon *= not loser[0]
        backgammon *= in_contact(us, them) or rear(loser) > 18
        found += [win, win * gammon, win * gammon * backgammon]
    return found

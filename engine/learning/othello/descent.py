"""Least squares by stochastic gradient descent, smoothed across phases.

A step for one phase also moves the phases near it, so that an entry seen rarely borrows from its
neighbours. Entries start at zero and steps are small, which keeps the rarest near zero.
"""

import math

import cython
from cython.cimports.engine.evaluation.patterns import PHASES, PLACES, encode, phase_of
from cython.cimports.engine.learning.othello.descent import LANES, SEEN, SPREAD
from cython.cimports.engine.learning.othello.self_play import Sample
from cython.cimports.libc.math import sqrtf

from engine.evaluation import pattern_families as layout

LANE_COUNT = LANES
FIRST_RATE = cython.declare(cython.float, 0.012)
SETTLING = cython.declare(cython.float, 400)  # After so many steps, an entry's rate falls as 1/√n.
PLACE_STARTS = cython.declare(cython.int[PLACES], layout.PLACE_STARTS)


def _fill_spread() -> None:
    for phase in range(PHASES):
        for other in range(PHASES):
            gap = float(phase) - float(other)
            share = 0.4 * math.exp(-gap * gap / 3) + 0.6 * math.exp(-gap * gap / 30)
            SPREAD[phase][other] = round(share, 3)  # The same whatever the platform's `exp`.


_fill_spread()


def descend(
    samples: bytes, order: cython.int[::1], model: cython.float[:, ::1], shared: cython.int[::1]
) -> float:
    """Learn from the samples in that order. Returns the root mean square error that they met.

    `shared` names, for each entry, the row of `model` that it shares with its mirror image.
    """
    first: cython.pointer[Sample] = cython.cast(
        cython.pointer[Sample], cython.cast(cython.p_char, samples)
    )
    squares: cython.double = 0
    for index in range(len(order)):
        error: cython.double = learn(
            first + order[index], cython.address(model[0, 0]), cython.address(shared[0])
        )
        squares += error * error
    return math.sqrt(squares / len(order))


def learn(
    sample: cython.pointer[Sample], model: cython.p_float, shared: cython.p_int
) -> cython.double:
    codes = cython.declare(cython.ushort[PLACES])
    rows = cython.declare(cython.p_float[PLACES])
    steps = cython.declare(cython.float[LANES])
    encode(sample.board, codes)
    phase: cython.int = phase_of(sample.board)
    error: cython.float = sample.target
    for place in range(PLACES):
        rows[place] = model + LANES * shared[PLACE_STARTS[place] + codes[place]]
        error -= rows[place][phase]
    for lane in range(LANES):
        steps[lane] = error * SPREAD[phase][lane]
    for place in range(PLACES):
        row: cython.p_float = rows[place]
        rate: cython.float = FIRST_RATE * sqrtf(SETTLING / (SETTLING + row[SEEN]))
        for lane in range(LANES):
            row[lane] += rate * steps[lane]
        row[SEEN] += 1
    return error

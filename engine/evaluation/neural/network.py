"""Two networks of one shape, for races and for contact, read as the chances of each result.

The five outputs are the chance to win and, for each side, of a gammon given a win and of a
backgammon given a gammon. So the chances are consistent, whatever the weights.
"""

from __future__ import annotations

import cython
from cython.cimports.engine.evaluation.neural.inputs import describe
from cython.cimports.engine.evaluation.neural.layers import (
    OUTPUTS,
    Layers,
    Net,
    backward,
    forward,
)
from cython.cimports.engine.evaluation.neural.network import (
    BACKGAMMON,
    GAMMON,
    WIN,
    Activations,
    ActivationsRef,
    Chances,
    Choice,
    Layout,
    Sides,
)
from cython.cimports.engine.rules.backgammon.board import (
    BAR,
    CHECKERS,
    FAR_HOME,
    MAX_MOVES,
    OFF,
    SIDE_BYTES,
    Side,
    play_hops,
)
from cython.cimports.engine.rules.backgammon.moves import generate
from cython.cimports.engine.rules.bits import Bits, scramble
from cython.cimports.engine.rules.position import Move
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy, memset

from engine.errors import InvalidInput

if not cython.compiled:
    from engine.rules.backgammon.position import Backgammon
    from engine.rules.memory import Block

CACHE_LINE = cython.declare(cython.size_t, 64)


def sides_of(position: Backgammon) -> Sides:
    sides = cython.declare(Sides)
    memcpy(sides.mine, position.board.checkers[position.turn], SIDE_BYTES)
    memcpy(sides.theirs, position.board.checkers[position.turn ^ 1], SIDE_BYTES)
    return sides


def reversed_chances(chances: Chances) -> Chances:
    other = cython.declare(Chances)
    for kind in range(3):
        other.of[0][kind], other.of[1][kind] = chances.of[1][kind], chances.of[0][kind]
    return other


def logistic(x: cython.float) -> cython.float:
    """Close to 1 / (1 + e⁻ˣ), but by arithmetic that rounds alike on every machine."""
    small: cython.float = min(abs(x), 24) / 16
    power: cython.float = 1 + small + small * small / 2
    _: cython.int
    for _ in range(4):
        power *= power
    return (power if x > 0 else 1) / (1 + power)


def equity(chances: Chances) -> cython.float:
    points: cython.float = 0
    kind: cython.int
    for kind in range(3):
        points += chances.of[0][kind] - chances.of[1][kind]
    return points


def after(layout: Layout, move: Move) -> Sides:
    following = cython.declare(Sides)
    memcpy(following.mine, layout.theirs, SIDE_BYTES)
    memcpy(following.theirs, layout.mine, SIDE_BYTES)
    play_hops(following.theirs, following.mine, move)
    return following


def is_exposed(side: Side) -> cython.bint:
    """Whether it has a checker where one would cost a backgammon."""
    count: cython.int = 0
    point: cython.int
    for point in range(FAR_HOME, BAR + 1):
        count += side[point]
    return count > 0


class Network:
    if not cython.compiled:
        memory: Block
        nets: Net

    def __cinit__(self) -> None:
        self.memory = Block(2 * cython.sizeof(Layers) + CACHE_LINE, True)
        start: cython.size_t = cython.cast(cython.size_t, self.memory.data)
        self.nets = cython.cast(Net, start + CACHE_LINE - start % CACHE_LINE)

    @staticmethod
    def untrained(seed: int) -> Network:
        network: Network = Network()
        weights: cython.p_float = cython.cast(cython.p_float, network.nets)
        draw: Bits = scramble(seed % 2**64)
        index: cython.size_t
        for index in range(2 * cython.sizeof(Layers) // cython.sizeof(cython.float)):
            draw = scramble(draw + 1)
            weights[index] = (draw % 2001) / 10000.0 - 0.1
        return network

    @staticmethod
    def from_bytes(content: bytes) -> Network:
        if cython.cast(cython.size_t, len(content)) != 2 * cython.sizeof(Layers):
            raise InvalidInput("these are not the weights of a backgammon network")
        network: Network = Network()
        memcpy(network.nets, cython.cast(cython.p_char, content), len(content))
        return network

    def as_bytes(self) -> bytes:
        return cython.cast(cython.p_char, self.nets)[: 2 * cython.sizeof(Layers)]

    def activate(self, layout: Layout, active: ActivationsRef) -> cython.void:
        out = cython.declare(cython.float[OUTPUTS])
        contact: cython.bint = describe(layout.mine, layout.theirs, cython.address(active.inputs))
        active.net = self.nets + contact
        forward(active.net, cython.address(active.inputs), active.hidden, out)
        active.given[0][WIN] = logistic(out[0])
        active.given[1][WIN] = 1 - active.given[0][WIN]
        side: cython.int
        for side in range(2):
            loser: Side = layout.theirs
            if side:
                loser = layout.mine
            active.given[side][GAMMON] = active.given[side][BACKGAMMON] = 0
            if not loser[OFF]:
                active.given[side][GAMMON] = logistic(out[2 * side + GAMMON])
                if contact or is_exposed(loser):
                    active.given[side][BACKGAMMON] = logistic(out[2 * side + BACKGAMMON])

    def chances(self, layout: Layout) -> Chances:
        """Before the roll; exact once the game is over."""
        found = cython.declare(Chances)
        if layout.theirs[OFF] == CHECKERS:
            found.of[0][WIN] = found.of[0][GAMMON] = found.of[0][BACKGAMMON] = 0
            found.of[1][WIN] = 1
            found.of[1][GAMMON] = not layout.mine[OFF]
            found.of[1][BACKGAMMON] = not layout.mine[OFF] and is_exposed(layout.mine)
            return found
        active = cython.declare(Activations)
        self.activate(layout, cython.address(active))
        side: cython.int
        for side in range(2):
            found.of[side][WIN] = active.given[side][WIN]
            found.of[side][GAMMON] = found.of[side][WIN] * active.given[side][GAMMON]
            found.of[side][BACKGAMMON] = found.of[side][GAMMON] * active.given[side][BACKGAMMON]
        return found

    def choose(self, layout: Layout, high: cython.int, low: cython.int) -> Choice:
        """The two moves for this roll that leave the most expected points."""
        moves = cython.declare(Move[MAX_MOVES])
        count: cython.int = generate(layout.mine, layout.theirs, high, low, moves)
        choice = cython.declare(Choice)
        memset(cython.address(choice), 0, cython.sizeof(Choice))
        choice.best = moves[0]
        best: cython.float = -INFINITY
        second: cython.float = -INFINITY
        index: cython.int
        for index in range(count):
            following: Sides = after(layout, moves[index])
            chances: Chances = reversed_chances(self.chances(cython.address(following)))
            points: cython.float = equity(chances)
            if index == 0 or points > best:
                choice.second = choice.best
                choice.best = moves[index]
                choice.chances = chances
                second = best
                best = points
            elif points > second:
                choice.second = moves[index]
                second = points
        return choice

    def learn(self, layout: Layout, target: Chances, rate: cython.float) -> cython.void:
        """One step down the cross-entropy between the network's chances and the target."""
        active = cython.declare(Activations)
        push = cython.declare(cython.float[OUTPUTS])
        self.activate(layout, cython.address(active))
        push[0] = rate * (target.of[0][WIN] - active.given[0][WIN])
        side: cython.int
        kind: cython.int
        for side in range(2):
            for kind in range(GAMMON, BACKGAMMON + 1):
                expected: cython.float = target.of[side][kind - 1] * active.given[side][kind]
                push[2 * side + kind] = rate * (target.of[side][kind] - expected)
        backward(active.net, cython.address(active.inputs), active.hidden, push)

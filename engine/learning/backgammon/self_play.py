"""TD(λ) for backgammon: the network plays itself, and learns to foresee its own later opinion."""

import cython
from cython.cimports.engine.evaluation.neural.network import (
    Chances,
    Choice,
    Sides,
    after,
    reversed_chances,
    sides_of,
)
from cython.cimports.engine.learning.backgammon.self_play import (
    EXPLORE_ONE_IN,
    LONGEST_GAME,
    Sample,
    Samples,
)
from cython.cimports.engine.rules.backgammon.board import CHECKERS, OFF
from cython.cimports.engine.rules.backgammon.position import Backgammon
from cython.cimports.engine.rules.bits import scramble
from cython.cimports.engine.rules.memory import Block
from cython.cimports.engine.rules.position import Move

if not cython.compiled:
    from engine.evaluation.neural.network import Network


class SelfPlay:
    if not cython.compiled:
        start: Sides

    def __init__(self, network: Network, start: Backgammon) -> None:
        self.network = network
        self.start = sides_of(start)

    def round(self, games: cython.int, rate: cython.float, trace: cython.float, seed: int) -> None:
        """Play some games, then learn once from each of their positions. `trace` is λ."""
        memory: Block = Block(games * LONGEST_GAME * cython.sizeof(Sample))
        samples: Samples = cython.cast(Samples, memory.data)
        count: cython.int = 0
        self.state = scramble(seed % 2**64)
        _: cython.int
        with cython.nogil:
            for _ in range(games):
                length: cython.int = self.play(samples + count)
                look_back(samples + count, length, trace)
                count += length
            self.learn(samples, count, rate)

    def positions(self, games: int, seed: int) -> bytearray:
        """The samples of some games, for another judge to set their targets."""
        memory: Block = Block(LONGEST_GAME * cython.sizeof(Sample), True)
        found = bytearray()
        self.state = scramble(seed % 2**64)
        for _ in range(games):
            length: cython.int = self.play(cython.cast(Samples, memory.data))
            found += cython.cast(cython.p_char, memory.data)[: length * cython.sizeof(Sample)]
        return found

    def imitate(self, content: cython.uchar[::1], rate: cython.float, seed: int) -> None:
        """Learn once from each of these samples. It leaves them shuffled."""
        self.state = scramble(seed % 2**64)
        samples: Samples = cython.cast(Samples, cython.address(content[0]))
        self.learn(samples, len(content) // cython.sizeof(Sample), rate)

    def draw(self, count: cython.int) -> cython.int:
        self.state += 1
        return scramble(self.state) % count

    def play(self, samples: Samples) -> cython.int:
        """One game. Each position's target is the network's opinion one move later."""
        layout: Sides = self.start
        count: cython.int = 0
        while count < LONGEST_GAME and layout.theirs[OFF] < CHECKERS:
            one: cython.int = 1 + self.draw(6)
            other: cython.int = 1 + self.draw(6)
            choice: Choice = self.network.choose(
                cython.address(layout), max(one, other), min(one, other)
            )
            # A move that the network underrates would otherwise never be seen, or corrected.
            move: Move = choice.best if self.draw(EXPLORE_ONE_IN) else choice.second
            samples[count].layout = layout
            samples[count].target = choice.chances
            samples[count].followed = move == choice.best
            layout = after(cython.address(layout), move)
            count += 1
        return count

    def learn(self, samples: Samples, count: cython.int, rate: cython.float) -> cython.void:
        """In random order, since the positions of one game are much alike."""
        while count:
            sample: Samples = samples + self.draw(count)
            self.network.learn(cython.address(sample.layout), sample.target, rate)
            count -= 1
            sample[0], samples[count] = samples[count], sample[0]


def look_back(samples: Samples, count: cython.int, trace: cython.float) -> cython.void:
    """Blend each target with the next one, from the end of the game: the λ-return."""
    index: cython.int
    side: cython.int
    kind: cython.int
    for index in range(count - 2, -1, -1):
        if samples[index].followed:
            later: Chances = reversed_chances(samples[index + 1].target)
            for side in range(2):
                for kind in range(3):
                    own: cython.float = samples[index].target.of[side][kind]
                    samples[index].target.of[side][kind] += trace * (later.of[side][kind] - own)

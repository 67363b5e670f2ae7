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
from cython.cimports.engine.learning.temporal_difference import (
    EXPLORE_ONE_IN,
    LONGEST_GAME,
    Lesson,
    Lessons,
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
        memory: Block = Block(games * LONGEST_GAME * cython.sizeof(Lesson))
        lessons: Lessons = cython.cast(Lessons, memory.data)
        count: cython.int = 0
        self.state = scramble(seed % 2**64)
        _: cython.int
        with cython.nogil:
            for _ in range(games):
                length: cython.int = self.play(lessons + count)
                look_back(lessons + count, length, trace)
                count += length
            self.study(lessons, count, rate)

    def draw(self, count: cython.int) -> cython.int:
        self.state += 1
        return scramble(self.state) % count

    def play(self, lessons: Lessons) -> cython.int:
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
            lessons[count].layout = layout
            lessons[count].target = choice.chances
            lessons[count].followed = move == choice.best
            layout = after(cython.address(layout), move)
            count += 1
        return count

    def study(self, lessons: Lessons, count: cython.int, rate: cython.float) -> cython.void:
        """In random order, since the positions of one game are much alike."""
        while count:
            lesson: Lessons = lessons + self.draw(count)
            self.network.learn(cython.address(lesson.layout), lesson.target, rate)
            count -= 1
            lesson[0] = lessons[count]


def look_back(lessons: Lessons, count: cython.int, trace: cython.float) -> cython.void:
    """Blend each target with the next one, from the end of the game: the λ-return."""
    index: cython.int
    side: cython.int
    kind: cython.int
    for index in range(count - 2, -1, -1):
        if lessons[index].followed:
            later: Chances = reversed_chances(lessons[index + 1].target)
            for side in range(2):
                for kind in range(3):
                    own: cython.float = lessons[index].target.of[side][kind]
                    lessons[index].target.of[side][kind] += trace * (later.of[side][kind] - own)

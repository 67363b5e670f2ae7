"""Chess's policy, from `advsearch train chess-policy`.

A move has points for each trait of the square that it leaves, and of the one that it reaches.
"""

import cython
from cython.cimports.engine.knowledge.policies.chess import LEAVING, REACHING
from cython.cimports.engine.knowledge.policies.traits import TRAITS, Scene, find_traits, set_scene
from cython.cimports.engine.rules.chess.board import BoardRef, origin_of, target_of
from cython.cimports.engine.rules.chess.position import Chess
from cython.cimports.engine.rules.position import Moves
from cython.cimports.libc.string import memcpy

from engine.errors import InvalidInput
from engine.knowledge import files

if not cython.compiled:
    from engine.knowledge.policies.policy import Policy
    from engine.rules.position import Position

FILE_NAME = "chess-policy"


class ChessPolicy(Policy):
    if not cython.compiled:
        points: list[list[int]]

    def __init__(self, content: bytes | None = None) -> None:
        """The shipped one, unless another's content is given."""
        content = files.read(FILE_NAME) if content is None else content
        size: cython.size_t = cython.sizeof(self.points)
        if cython.cast(cython.size_t, len(content)) != size:
            raise InvalidInput(f"a chess policy has {size} bytes, not {len(content)}")
        memcpy(self.points, cython.cast(cython.p_char, content), size)

    def rate(
        self, position: Position, moves: Moves, count: cython.int, out: cython.p_int
    ) -> cython.void:
        board: BoardRef = cython.address(cython.cast(Chess, position).board)
        scene = cython.declare(Scene)
        rows = cython.declare(cython.int[TRAITS])
        set_scene(board, cython.address(scene))
        origin: cython.int = -1
        kind: cython.int = 0
        for_leaving: cython.int = 0
        trait: cython.int
        for index in range(count):
            if origin != origin_of(moves[index]):  # One piece's moves mostly lie together.
                origin = origin_of(moves[index])
                kind = board.squares[origin]
                find_traits(cython.address(scene), kind, origin, origin, rows)
                for_leaving = 0
                for trait in range(TRAITS):
                    for_leaving += self.points[LEAVING][rows[trait]]
            find_traits(cython.address(scene), kind, origin, target_of(moves[index]), rows)
            total: cython.int = for_leaving
            for trait in range(TRAITS):
                total += self.points[REACHING][rows[trait]]
            out[index] = total

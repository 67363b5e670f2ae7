"""Chess's policy, from `advsearch train chess-policy`.

A move has points for six inputs about the square that it leaves, and six about the one that it
reaches: the square itself, how it lies from the rival king, how many safe moves the piece has
there, what it attacks, how the pawns stand on that file, and who attacks and guards it.
"""

import cython
from cython.cimports.engine.knowledge.policies.chess import (
    CONTEST,
    FILES,
    FROM_KING,
    INPUTS,
    LEAVING,
    MOBILITY,
    NEARNESS,
    REACHING,
    SQUARE,
    THREATS,
)
from cython.cimports.engine.knowledge.policies.context import Context, ContextRef, find_context
from cython.cimports.engine.rules.bits import Bits, bit, has, popcount
from cython.cimports.engine.rules.chess.board import (
    PAWN,
    ROOK,
    BoardRef,
    origin_of,
    reach_of,
    target_of,
)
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
        context = cython.declare(Context)
        rows = cython.declare(cython.int[INPUTS])
        find_context(board, cython.address(context))
        origin: cython.int = -1
        kind: cython.int = 0
        for_leaving: cython.int = 0
        which: cython.int
        for index in range(count):
            if origin != origin_of(moves[index]):  # One piece's moves mostly lie together.
                origin = origin_of(moves[index])
                kind = board.squares[origin]
                find_inputs(cython.address(context), kind, origin, origin, rows)
                for_leaving = 0
                for which in range(INPUTS):
                    for_leaving += self.points[LEAVING][rows[which]]
            find_inputs(cython.address(context), kind, origin, target_of(moves[index]), rows)
            total: cython.int = for_leaving
            for which in range(INPUTS):
                total += self.points[REACHING][rows[which]]
            out[index] = total


def find_inputs(
    context: ContextRef,
    kind: cython.int,
    origin: cython.int,
    square: cython.int,
    rows: cython.p_int,
) -> cython.void:
    """Of the piece on `origin`, were it on `square`. Each is a row's number."""
    attacks: Bits = reach_of(context.turn, kind, square, context.taken ^ bit(origin)) & ~bit(origin)
    barred: Bits = context.theirs.by_lesser[kind]
    seen: cython.int = square ^ context.orientation
    moves: cython.int = min(15, popcount(attacks & ~(context.mine | barred)))
    attack: cython.int = has(context.theirs.once, square) + has(barred, square)
    attack += has(context.theirs.by_pawns, square)
    guards: cython.int = has(context.ours.once, square) + has(context.ours.twice, square)
    guards -= (kind != PAWN) & (square != origin) & (guards > 0)  # It was one of them.
    in_danger: cython.int = has(barred, square) | (attack > 0) & (guards == 0)
    contest: cython.int = ((kind * 4 + attack) * 3 + guards) * 2 + has(context.theirs.twice, square)
    nearness: cython.int = from_king(seen, context.king_seen)
    threats: cython.int = (kind * 64 + threat_bits(context, kind, attacks)) * 2 + in_danger

    rows[0] = SQUARE + (context.stage * 6 + kind) * 64 + seen
    rows[1] = NEARNESS + (kind * 2 + (context.stage > 0)) * FROM_KING + nearness
    rows[2] = MOBILITY + (kind * 16 + moves) * 4 + min(3, popcount(attacks & context.king_ring))
    rows[3] = THREATS + threats * 2 + (context.at_stake > 1)
    rows[4] = FILES + (kind * 16 + file_bits(context, square)) * 8 + (seen >> 3)
    rows[5] = CONTEST + contest * 4 + context.at_stake


def from_king(seen: cython.int, king: cython.int) -> cython.int:
    columns: cython.int = (seen & 7) - (king & 7)
    return ((seen >> 3) - (king >> 3) + 7) * 8 + max(columns, -columns)


def threat_bits(context: ContextRef, kind: cython.int, attacks: Bits) -> cython.int:
    """Six bits: what these attacks threaten, whether they check, and whether they rescue."""
    row: cython.int = min(3, popcount(attacks & (context.greater[kind] | context.loose)))
    row = row * 2 + (attacks & context.greater[kind] != 0)
    row = row * 2 + (attacks & context.greater[ROOK] != 0)
    row = row * 2 + (attacks & context.rival_king != 0)
    return row * 2 + (attacks & context.exposed != 0)


def file_bits(context: ContextRef, square: cython.int) -> cython.int:
    """Four bits, which tell an open file, an outpost and a passed pawn."""
    row: cython.int = has(context.behind_ours, square) * 2 + has(context.behind_theirs, square)
    return (row * 2 + has(context.beside_theirs, square)) * 2 + has(context.ours.by_pawns, square)

"""The features of chess. Each is the mover's figure less the opponent's.

Material is counted in pieces. The other features are sums from the tables in `parameters`, in
hundredths of a pawn, and slide from their middlegame to their endgame worth as pieces come off.
"""

from typing import ClassVar

import cython
from cython.cimports.engine.evaluation.chess.army import (
    Army,
    ArmyRef,
    Score,
    WorthRef,
    add_attacks,
)
from cython.cimports.engine.evaluation.chess.endings import FULL_SHARE, leaders_share, mop_up
from cython.cimports.engine.evaluation.chess.evaluator import (
    DRAWISHNESS,
    MATERIAL_TERMS,
    MOP_UP,
    usual_worth,
)
from cython.cimports.engine.evaluation.chess.tables import Tables
from cython.cimports.engine.evaluation.chess.terms import (
    TERMS,
    Scores,
    score_pieces,
    score_position,
)
from cython.cimports.engine.evaluation.evaluator import Values
from cython.cimports.engine.rules.bits import Bits, lowest, popcount
from cython.cimports.engine.rules.chess.attacks import east, flip, king_attacks, west
from cython.cimports.engine.rules.chess.board import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    BoardRef,
    phase_of,
)
from cython.cimports.engine.rules.chess.position import Chess
from cython.cimports.libc.stdint import int32_t

from engine.evaluation.chess.parameters import HANDWRITTEN
from engine.evaluation.terms import Feature

if not cython.compiled:
    from engine.evaluation.evaluator import Evaluator
    from engine.rules.position import Position

MATERIAL = (
    Feature("pawns", 100, "Pawns."),
    Feature("knights", 335, "Knights."),
    Feature("bishops", 345, "Bishops."),
    Feature("rooks", 525, "Rooks."),
    Feature("queens", 1010, "Queens."),
)
# Drawishness uses these and not a request's weights: a feature's value depends on the board alone.
for _kind, _feature in enumerate(MATERIAL):
    usual_worth[_kind] = _feature.weight


class ChessEvaluator(Evaluator):
    features: ClassVar[tuple[Feature, ...]] = (
        *MATERIAL,
        Feature("placement", 1, "The worth of the square on which each piece stands."),
        Feature("mobility", 1, "Moves to squares that no rival pawn guards."),
        Feature("pawn_structure", 1, "Connected pawns, less doubled, isolated and backward ones."),
        Feature("passed_pawns", 1, "By rank, by a free path, and by how near the kings are."),
        Feature("king_shelter", 1, "Pawns before the king, less rival pawns that storm him."),
        Feature("king_attack", 1, "Pieces that bear on the rival king, and safe checks."),
        Feature("threats", 1, "Attacks on pieces that are undefended or worth more."),
        Feature("bishop_pair", 1, "Bishops on both colours."),
        Feature("minor_pieces", 1, "Outposts, and how the pawns suit knights and bishops."),
        Feature("rook_files", 1, "Rooks on open and half-open files, less cornered ones."),
        Feature("space", 1, "Safe central squares in one's own half."),
        Feature("tempo", 1, "Having the move."),
        Feature(
            "mop_up", 1, "With enough to mate: the rival king at the edge, and one's own near."
        ),
        Feature("drawishness", 1, "Takes back the part of a lead that this ending cannot convert."),
    )

    tables: ClassVar[Tables] = Tables.of(HANDWRITTEN)
    is_expensive = True

    def __cinit__(self) -> None:
        self.held_tables: Tables = self.tables

    def measure(self, position: Position, out: Values) -> cython.void:
        self.measure_board(cython.address(cython.cast(Chess, position).board), out)

    def measure_board(self, board: BoardRef, out: Values) -> cython.int:
        """Write the features, and return their sum at the usual weights."""
        armies = cython.declare(Army[2])
        mine = cython.declare(Score[TERMS])
        theirs = cython.declare(Score[TERMS])
        score_armies(board, cython.address(self.held_tables.worth), armies, mine, theirs)
        phase: cython.int = phase_of(board)
        us: ArmyRef = armies
        them: ArmyRef = armies + 1
        value: cython.int = mop_up(us, them) - mop_up(them, us)
        lead: cython.int = value
        out[MOP_UP] = value
        index: cython.int
        for index in range(MATERIAL_TERMS):
            value = popcount(us.kinds[index]) - popcount(them.kinds[index])
            out[index] = value
            lead += value * usual_worth[index]
        for index in range(TERMS):
            value = taper(mine[index] - theirs[index], phase)
            out[MATERIAL_TERMS + index] = value
            lead += value
        real: cython.int = lead * leaders_share(armies, lead > 0) // FULL_SHARE
        out[DRAWISHNESS] = real - lead
        return real


def taper(score: Score, phase: cython.int) -> cython.int:
    """Phase 24 is the opening, and 0 a pawn ending. Rounding towards 0 favours neither side."""
    middle: cython.int = cython.cast(int32_t, score)
    end: cython.int = (score - middle) >> 32
    return (middle * phase + end * (24 - phase)) // 24


def score_armies(
    board: BoardRef, worth: WorthRef, armies: ArmyRef, mine: Scores, theirs: Scores
) -> cython.void:
    """Fill in the two armies, the mover's first, and their positional terms."""
    us: ArmyRef = armies
    them: ArmyRef = armies + 1
    us.worth = them.worth = worth
    muster(us, board, board.turn)
    muster(them, board, board.turn ^ 1)
    score_pieces(us, them, mine)
    score_pieces(them, us, theirs)
    score_position(us, them, mine)
    score_position(them, us, theirs)


def muster(army: ArmyRef, board: BoardRef, side: cython.int) -> cython.void:
    kind: cython.int
    for kind in range(6):
        pieces: Bits = board.kinds[kind] & board.sides[side]
        army.kinds[kind] = flip(pieces) if side else pieces
        army.attacks[kind] = 0
    army.all = flip(board.sides[side]) if side else board.sides[side]
    army.castling = board.castling & board.sides[side]
    army.king = lowest(army.kinds[KING])
    army.to_move = side == board.turn
    army.material = (
        3 * popcount(army.kinds[KNIGHT] | army.kinds[BISHOP])
        + 5 * popcount(army.kinds[ROOK])
        + 9 * popcount(army.kinds[QUEEN])
    )
    army.attacked = army.attacked_twice = 0
    army.pressure = 0
    add_attacks(army, PAWN, west(army.kinds[PAWN] << 8))
    add_attacks(army, PAWN, east(army.kinds[PAWN] << 8))
    add_attacks(army, KING, king_attacks(army.king))
    army.zone = army.attacks[KING] | army.attacks[KING] << 8

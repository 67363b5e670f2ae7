"""The parts of the chess evaluation before they are combined, read from its own compiled terms."""

import cython
from cython.cimports.engine.evaluation.chess.army import Army, ArmyRef, Score
from cython.cimports.engine.evaluation.chess.endings import FULL_SHARE, mop_up, winning_share
from cython.cimports.engine.evaluation.chess.evaluator import score_armies
from cython.cimports.engine.evaluation.chess.terms import KING_ATTACK, MAX_DANGER, TERMS, danger
from cython.cimports.engine.rules.bits import popcount
from cython.cimports.engine.rules.chess.board import phase_of

from engine.evaluation.chess.evaluator import MATERIAL

if not cython.compiled:
    from engine.evaluation.chess.tables import Tables
    from engine.rules.chess.position import Chess

DANGER_LIMIT = MAX_DANGER


def sums(position: Chess, tables: Tables) -> tuple[int, int, int]:
    """What is linear in the tables: the mover's lead in all but king attack, and both dangers."""
    armies = cython.declare(Army[2])
    mine = cython.declare(Score[TERMS])
    theirs = cython.declare(Score[TERMS])
    score_armies(cython.address(position.board), cython.address(tables.worth), armies, mine, theirs)
    lead: Score = 0
    index: cython.int
    for index in range(TERMS):
        if index != KING_ATTACK:
            lead += mine[index] - theirs[index]
    return lead, danger(armies, armies + 1), danger(armies + 1, armies)


def circumstances(position: Chess, tables: Tables) -> tuple[float, int, float, float]:
    """What no table changes.

    The middlegame's share; material and mop-up; and how much of a lead each side could convert.
    """
    armies = cython.declare(Army[2])
    terms = cython.declare(Score[TERMS])
    score_armies(cython.address(position.board), cython.address(tables.worth), armies, terms, terms)
    us: ArmyRef = armies
    them: ArmyRef = armies + 1
    fixed = mop_up(us, them) - mop_up(them, us)
    for kind, feature in enumerate(MATERIAL):
        fixed += feature.weight * (popcount(us.kinds[kind]) - popcount(them.kinds[kind]))
    full: cython.double = FULL_SHARE
    middlegame = phase_of(cython.address(position.board)) / 24.0
    return middlegame, fixed, winning_share(us, them) / full, winning_share(them, us) / full

"""A game's hints for ordering, margins and correction. A wrong one never breaks a rule.

These defaults serve any game. Each search has its own instance, which may keep what it works out.
"""

import cython
from cython.cimports.engine.knowledge.hints.hints import MOVE_INDICES, PIECE_TO_INDICES
from cython.cimports.engine.rules.position import Key, Move
from cython.cimports.libc.math import INFINITY

if not cython.compiled:
    from engine.rules.position import Position


class Hints:
    if not cython.compiled:
        predicts_keys: bool

    def order_score(self, position: Position, move: Move) -> cython.int:
        """A cheap guess at a move's merit, within ±10,000. Below 0, a noisy move loses material."""
        return 0

    def move_index(self, position: Position, move: Move) -> cython.int:
        """For history: below MOVE_INDICES, and alike for like moves in different positions."""
        return move % MOVE_INDICES

    def piece_to(self, position: Position, move: Move) -> cython.int:
        """For continuation history: a coarser index, such as that of a knight's coming to f5."""
        return self.move_index(position, move) % PIECE_TO_INDICES

    def capture_value(self, position: Position, move: Move) -> cython.double:
        """The most that a noisy move wins at once, in units of the evaluation."""
        return INFINITY

    def margin_scale(self, position: Position) -> cython.double:
        """How far a few moves can swing the evaluation here, with 1 for the usual."""
        return 1

    def danger(self, position: Position) -> cython.double:
        """How much further than that it may fall for the side to move, with 1 for as far again."""
        return 0

    def correction_keys(self, position: Position, out: cython.p_int) -> cython.void:
        """CORRECTION_KEYS numbers below CORRECTION_ENTRIES, each shared by like positions."""

    def key_after(self, position: Position, move: Move) -> Key:
        """A game that sets `predicts_keys` has a quicker guess. A wrong one only costs time."""
        position.make(move)
        key: Key = position.key()
        position.unmake(move)
        return key

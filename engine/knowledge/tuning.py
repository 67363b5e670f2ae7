"""A game's tuning: the numbers by which the techniques decide how much to prune, reduce and extend.

The defaults are cautious, and suit any game. Margins are in the evaluation's unit, such as a pawn.
"""

import math
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tuning:
    # Futility pruning. The first two margins are for each ply of depth.
    futility_margin: float = 0.8
    reverse_futility_margin: float = 0.8
    delta_margin: float = 0.6  # In quiescence: for all that a capture changes but the material.
    pv_futility_margin: float = math.inf  # Added at a PV node. With ∞, none is pruned.
    futility_counts_reductions: bool = False  # A late move's margin is that of its reduced depth.
    max_reverse_futility_depth: int = 6
    losing_capture_margin: float = math.inf  # For each ply, in the hints' `order_score`.
    scales_margins: bool = False  # By the hints' `margin_scale` and `danger`.

    # Improving: whether the static evaluation is higher than it was two plies before. It suits
    # only a game whose players alternate.
    uses_improving: bool = False
    improving_plies: float = 0  # Taken off the depth of the reverse futility margin.
    late_moves_if_improving: float = 1  # These two scale the count for late move pruning.
    late_moves_otherwise: float = 1
    evaluation_bonus: int = 0  # The history that a quiet move earns by gaining a unit.

    # Late move reductions.
    min_reduced_depth: int = 1
    max_capture_reduction: int = 255  # For a capture that loses material. No other is reduced.
    max_root_reduction: int = 255
    max_reduction_share: float = 1  # Of the node's depth.
    reduces_checks: bool = False  # And their answers, and any move that forces a capture.

    # Extensions.
    singular_margin: float = 0.25
    double_extension_margin: float = math.inf  # Beyond the singular margin, for a second ply.
    min_singular_depth: int = 7
    min_pv_singular_depth: int = 2
    singular_needs_table_move: bool = False  # If there is a table: no search finds a candidate.
    max_check_extension_depth: int = 255  # A check is extended if it leaves no more plies to go.
    extends_forced_answers: bool = False  # The only answer to a check, at any depth.

    quiescence_checks: bool = False  # Its first ply also tries the checks that lose nothing.
    aspiration_margin: float = 0.15
    secondary_margin: float = 0.5  # A line has collapsed if it falls by more.
    probcut_sigmas: float = 1.3


CHESS_TUNING = Tuning(
    reverse_futility_margin=0.522,
    pv_futility_margin=1,
    futility_counts_reductions=True,
    max_reverse_futility_depth=4,
    losing_capture_margin=90,
    scales_margins=True,
    uses_improving=True,
    improving_plies=0.7,
    late_moves_if_improving=0.85,
    late_moves_otherwise=0.45,
    evaluation_bonus=150,
    min_reduced_depth=0,
    max_capture_reduction=1,  # A combination starts with a move that looks bad.
    max_root_reduction=1,
    max_reduction_share=0.5,
    reduces_checks=True,
    singular_margin=0.12,
    double_extension_margin=0.25,
    min_singular_depth=6,
    min_pv_singular_depth=6,
    singular_needs_table_move=True,
    max_check_extension_depth=2,
    extends_forced_answers=True,
    quiescence_checks=True,
)

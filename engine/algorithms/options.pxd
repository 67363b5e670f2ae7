"""The switches, the tuning and ProbCut's lines, as compiled code reads them."""

cdef enum:
    FITTED_DEPTHS = 32

cdef struct Switches:  # See switches.py.
    bint ordering, continuation, policy, table, deep_table, pvs, star
    bint star1  # Star1 alone, without the probes of Star2.
    bint quiescence, quiet_table, repetition, correction, secondary, singular
    bint beam, probcut, null_move, reductions, internal_reduction, futility

cdef struct Tuning:  # See knowledge/tuning.py.
    double futility_margin, reverse_futility_margin, delta_margin, pv_futility_margin
    double losing_capture_margin
    int max_reverse_futility_depth
    bint futility_counts_reductions, scales_margins, uses_improving
    double improving_plies, late_moves_if_improving, late_moves_otherwise
    int evaluation_bonus, min_reduced_depth, max_capture_reduction, max_root_reduction
    double max_reduction_share
    bint reduces_checks
    double singular_margin, double_extension_margin
    int min_singular_depth, min_pv_singular_depth, max_check_extension_depth
    bint singular_needs_table_move, extends_forced_answers, quiescence_checks
    double secondary_margin, probcut_sigmas

cdef struct Fit:  # ProbCut's line for one depth: deep ≈ a·shallow + b, with error σ.
    int shallow
    double a, b, sigma

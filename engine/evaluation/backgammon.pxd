from engine.evaluation.evaluator cimport Evaluator, Values
from engine.rules.backgammon.board cimport Side
from engine.rules.bits cimport Bits
from engine.rules.position cimport Position

cdef enum:
    POSITIONAL = 14  # The features that come before `saturation`.

cdef struct Survey:  # One side, in its own numbering.
    Side checkers
    Bits held
    Bits made
    int rear
    int home_points
    int pips_to_home
    double pips  # With what bearing off will waste.

ctypedef Survey* Army

cdef double squash(double x) noexcept nogil
cdef void survey(Side checkers, Army army) noexcept nogil
cdef int entanglement(Army us, Army them) noexcept nogil
cdef Bits landings(Bits held, int on_bar, Bits free, int high, int low) noexcept nogil
cdef double shots(Army us, Army them) noexcept nogil
cdef double blockade(Army us, Army them) noexcept nogil
cdef int prime(Army us, Army them) noexcept nogil
cdef void add_structure(Army us, Army them, double sign, Values out) noexcept nogil
cdef double too_slow(double pips, Army winner, double lead) noexcept nogil
cdef double extra_points(Army winner, Army loser, bint contact, double lead) noexcept nogil

cdef class BackgammonEvaluator(Evaluator):
    pass

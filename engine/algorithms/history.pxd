from engine.algorithms.state cimport Search
from engine.knowledge.hints.hints cimport MOVE_INDICES, PIECE_TO_INDICES
from engine.rules.position cimport Move, Moves

cdef enum:
    MAX_HISTORY = 8192
    PLIES_BACK = 2
    PER_CACHE_LINE = 32
    HISTORIES = 2 * <int>MOVE_INDICES
    CONTINUATIONS = 2 * <int>PIECE_TO_INDICES * PLIES_BACK * <int>PIECE_TO_INDICES

cdef void score_quiet(Search s, Moves moves, int count) noexcept nogil
cdef bint is_killer(Search s, Move move) noexcept nogil
cdef int history_score(Search s, Move move) noexcept nogil
cdef void reward_cutoff(Search s, Moves moves, int index, int depth) noexcept nogil
cdef void reward_gain(Search s, Move move) noexcept nogil
cdef void update_history(Search s, Move move, int bonus) noexcept nogil
cdef void add_bonus(short* total, int bonus) noexcept nogil
cdef short* history_entry(Search s, Move move) noexcept nogil
cdef short* continuations(Search s, int back) noexcept nogil
cdef void prefetch_continuations(Search s) noexcept nogil

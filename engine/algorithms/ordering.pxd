from engine.algorithms.state cimport Search
from engine.rules.position cimport Move, Moves

cdef inline bint promote(Moves moves, int count, Move move) noexcept nogil:
    """Bring `move` to the front, if it is there. The others keep their order."""
    cdef int index = 0
    while index < count and moves[index] != move:
        index += 1
    if index == count:
        return False
    while index:
        moves[index] = moves[index - 1]
        index -= 1
    moves[0] = move
    return True

cdef inline void follow_previous_line(Search s, Moves moves, int count) noexcept nogil:
    """On its first way down, a pass takes the line that the pass before it found best."""
    if s.followed == s.ply and s.ply < s.previous_length:
        s.followed += 1
        promote(moves, count, s.previous_line[s.ply])

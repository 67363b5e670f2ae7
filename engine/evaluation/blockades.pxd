from engine.rules.bits cimport Bits

cdef unsigned char stopped_by_wall[4096]

cdef inline int rolls_stopped(Bits wall, int point) noexcept nogil:
    """Of the 36, those whose full length a checker on that point cannot run."""
    return stopped_by_wall[wall >> point & 4095]

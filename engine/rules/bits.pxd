"""Bit tricks that every game's rules share."""

from libc.stdint cimport uint64_t

ctypedef uint64_t Bits

cdef extern from *:
    int popcount "__builtin_popcountll"(Bits) noexcept nogil
    int lowest "__builtin_ctzll"(Bits) noexcept nogil  # The index of the lowest set bit; not of 0.
    int leading_zeros "__builtin_clzll"(Bits) noexcept nogil  # Not of 0.
    void prefetch "__builtin_prefetch"(void*) noexcept nogil

cdef inline Bits bit(int index) noexcept nogil:
    return (<Bits>1) << index

cdef inline Bits scramble(Bits x) noexcept nogil:
    """SplitMix64's finaliser: one to one, and each input bit reaches every output bit."""
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return x ^ (x >> 31)

cdef inline int has(Bits squares, int square) noexcept nogil:
    return squares >> square & 1

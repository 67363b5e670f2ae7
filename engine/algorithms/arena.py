"""The memory of a hash table, reused from one search to the next.

Clearing a table costs more than a short search does. So each entry bears the generation that wrote
it, and a new search empties the table by starting a new generation. There are never more arenas
of one size than there have been searches at once.
"""

import ctypes
import mmap
from collections import defaultdict
from contextlib import suppress

import cython
from cython.cimports.libc.string import memset

_idle: defaultdict[int, list["Arena"]] = defaultdict(list)


class Arena:
    def __init__(self, size: cython.size_t) -> None:
        self.mapping = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
        if hasattr(mmap, "MADV_HUGEPAGE"):
            with suppress(OSError):  # A kernel may be built without them.
                self.mapping.madvise(mmap.MADV_HUGEPAGE)  # Probes miss the TLB far less.
        address: cython.size_t = ctypes.addressof(ctypes.c_char.from_buffer(self.mapping))
        self.data = cython.cast(cython.p_char, address)
        self.size = size
        self.generation = 0

    def empty(self) -> None:
        self.generation += 1
        if self.generation == 0:
            memset(self.data, 0, self.size)
            self.generation = 1

    def release(self) -> None:
        _idle[self.size].append(self)


def borrow(size: int) -> Arena:
    try:
        arena = _idle[size].pop()
    except IndexError:
        arena = Arena(size)
    arena.empty()
    return arena

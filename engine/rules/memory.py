"""Raw memory that is allocated before a search and freed with its owner."""

import ctypes
import mmap
from contextlib import suppress

import cython
from cython.cimports.engine.rules.fence import past_fence, remove_fences
from cython.cimports.libc.stdlib import calloc, free, malloc

HUGE_PAGE = 2 << 20
ALIGNMENT = cython.declare(cython.size_t, HUGE_PAGE)  # In C, so that it outlasts the module.


class Block:
    def __init__(self, size: cython.size_t, zeroed: cython.bint = False) -> None:
        self.data = cython.cast(cython.p_char, calloc(size + 1, 1) if zeroed else malloc(size + 1))
        if not self.data:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.data)


class Pages:
    """Zeroed memory that is read all over. On huge pages, such reads miss the TLB far less."""

    def __init__(self, size: int) -> None:
        self.mapping = mmap.mmap(-1, size + 2 * HUGE_PAGE, flags=mmap.MAP_PRIVATE)
        if hasattr(mmap, "MADV_HUGEPAGE"):
            with suppress(OSError):  # A kernel may be built without them.
                self.mapping.madvise(mmap.MADV_HUGEPAGE)
        start = ctypes.addressof(ctypes.c_char.from_buffer(self.mapping))
        aligned: cython.size_t = start + -start % HUGE_PAGE
        self.data = cython.cast(cython.p_char, aligned)
        past_fence(self.data + cython.cast(cython.size_t, size))

    def __del__(self) -> None:
        """A fence would outlast the mapping, and stand in whatever is mapped there next."""
        if self.data:
            remove_fences(self.data, len(self.mapping) - ALIGNMENT)

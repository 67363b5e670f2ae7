"""Raw memory that is allocated before a search and freed with its owner."""

import cython
from cython.cimports.libc.stdlib import calloc, free, malloc


class Block:
    def __init__(self, size: cython.size_t, zeroed: cython.bint = False) -> None:
        self.data = cython.cast(cython.p_char, calloc(size + 1, 1) if zeroed else malloc(size + 1))
        if not self.data:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.data)

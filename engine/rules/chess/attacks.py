"""The squares that each piece attacks, as tables filled at import.

Sliders use kindergarten bitboards: one multiplication gathers the six inner squares of a line into
an index. Their tables take 8 KB where magic bitboards take 800, and stay in the fastest cache.
"""

import cython
from cython.cimports.engine.rules.bits import Bits, bit, lowest
from cython.cimports.engine.rules.chess.attacks import FILE_A, across_index, tables, upright_index


def leap(square: cython.int, files: cython.int, ranks: cython.int) -> Bits:
    """The square so many files and ranks away, if it is on the board."""
    file: cython.int = (square & 7) + files
    rank: cython.int = (square >> 3) + ranks
    return bit(8 * rank + file) if 0 <= file < 8 and 0 <= rank < 8 else 0


def slide(square: cython.int, files: cython.int, ranks: cython.int, taken: Bits) -> Bits:
    """The squares in one direction, as far as the first that is taken."""
    step: Bits = leap(square, files, ranks)
    if not step or step & taken:
        return step
    return step | slide(lowest(step), files, ranks, taken)


def fill_rays(square: cython.int, files: cython.int, ranks: cython.int) -> cython.void:
    whole: Bits = slide(square, files, ranks, 0)
    other: cython.int
    for other in range(64):
        if whole & bit(other):
            tables.beyond[square][other] = whole
            tables.between[square][other] = slide(square, files, ranks, bit(other)) ^ bit(other)
    tables.king[square] |= leap(square, files, ranks)
    if files == ranks:
        tables.rising[square] |= whole
    elif files == -ranks:
        tables.falling[square] |= whole
    else:
        tables.straight[square] |= whole


def _fill_square(square: cython.int) -> None:
    for files in range(-2, 3):
        for ranks in range(-2, 3):
            if abs(files * ranks) == 2:
                tables.knight[square] |= leap(square, files, ranks)
            elif max(abs(files), abs(ranks)) == 1:
                fill_rays(square, files, ranks)


def _fill_line(place: cython.int, blockers: cython.int) -> None:
    """For a slider at one of a line's eight places, and one set of blockers on the inner six."""
    in_rank: Bits = blockers << 1
    in_file: Bits = 0
    rank: cython.int
    for rank in range(8):
        in_file |= (in_rank >> rank & 1) << 8 * rank
    sideways: Bits = slide(place, 1, 0, in_rank) | slide(place, -1, 0, in_rank)
    upright: Bits = slide(8 * place, 0, 1, in_file) | slide(8 * place, 0, -1, in_file)
    tables.across[place][across_index(in_rank)] = sideways * FILE_A
    tables.upright[place][upright_index(in_file)] = upright


def _fill() -> None:
    for square in range(64):
        _fill_square(square)
    for place in range(8):
        for blockers in range(64):
            _fill_line(place, blockers)


_fill()

"""The patterns of Othello's trained evaluation, and where each table lies among the entries.

A pattern is a list of squares. What stands on them, read as a number in base 3 (0 empty, 1 the
mover's, 2 the opponent's; the first square is the lowest digit), is its code. The patterns that the
board's symmetries turn into each other are a family, and share one table.
"""

from dataclasses import dataclass
from itertools import accumulate, product

from engine.rules.othello import NAMES

Pattern = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Family:
    name: str
    summary: str
    squares: str

    @property
    def size(self) -> int:
        return 3 ** len(self.squares.split())

    def images(self) -> list[Pattern]:
        """The pattern under each of the eight symmetries, itself first."""
        pattern = [NAMES.index(name) for name in self.squares.split()]
        transposed = [square % 8 * 8 + square // 8 for square in pattern]
        return [
            tuple(square ^ mirror for square in squares)
            for squares, mirror in product((pattern, transposed), (0, 0o07, 0o70, 0o77))
        ]

    def patterns(self) -> list[Pattern]:
        """One image for each set of squares."""
        return list({frozenset(image): image for image in self.images()}.values())


FAMILIES = (
    Family("edges", "Each edge, with its two X squares", "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2"),
    Family("corners", "The 3 × 3 block in each corner", "a1 b1 c1 a2 b2 c2 a3 b3 c3"),
    Family("flanks", "The 5 × 2 blocks that start in a corner", "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2"),
    Family("second_lines", "Rows 2 and 7, columns b and g", "a2 b2 c2 d2 e2 f2 g2 h2"),
    Family("third_lines", "Rows 3 and 6, columns c and f", "a3 b3 c3 d3 e3 f3 g3 h3"),
    Family("middle_lines", "Rows 4 and 5, columns d and e", "a4 b4 c4 d4 e4 f4 g4 h4"),
    Family("diagonals_8", "The two long diagonals", "a1 b2 c3 d4 e5 f6 g7 h8"),
    Family("diagonals_7", "The diagonals of seven squares", "b1 c2 d3 e4 f5 g6 h7"),
    Family("diagonals_6", "The diagonals of six squares", "c1 d2 e3 f4 g5 h6"),
    Family("diagonals_5", "The diagonals of five squares", "d1 e2 f3 g4 h5"),
    Family("diagonals_4", "The diagonals of four squares", "e1 f2 g3 h4"),
)
MOBILITY_SIZE = 24 * 24  # Each side's legal moves, up to 23.
PARITY_SIZE = 5 * 4  # Odd quadrants open to the mover, and the empty squares modulo 4.

# Each phase has these tables, end to end: the families', then mobility's and parity's.
*TABLE_STARTS, PHASE_SIZE = accumulate(
    [*(family.size for family in FAMILIES), MOBILITY_SIZE, PARITY_SIZE], initial=0
)
# How many entries a position reads from each table, and the start of the table for each reading.
READINGS = [*(len(family.patterns()) for family in FAMILIES), 1, 1]
PLACE_STARTS = [
    start for start, count in zip(TABLE_STARTS, READINGS, strict=True) for _ in range(count)
]

ENTRIES_PER_DISC = 20
LARGEST_ENTRY = 1_000  # So that a position's 48 entries keep within the limit in terms.py.

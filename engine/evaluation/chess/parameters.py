"""What each thing is worth by hand, in hundredths of a pawn. Tuning starts from these figures.

Every entry has a middlegame and an endgame figure. Ranks count from a side's own end, from 0.
"""

# fmt: off

# Files a to d, mirrored for e to h, with the far rank on top: middlegame, then endgame. These
# include the amount by which a piece's worth at that stage departs from its material weight.
PIECE_SQUARES = {
    "pawn": (
        (  0,   0,   0,   0,      0,   0,   0,   0),
        ( 10,  20,  30,  40,     45,  45,  38,  32),
        (-14,  -4,  12,  16,     30,  28,  20,  14),
        (-20, -12,  -8,   4,     16,  12,   6,   0),
        (-24, -20,  -6,   2,      6,   6,   0,  -2),
        (-22, -16, -14, -10,      2,   2,   2,   4),
        (-22, -12, -12, -20,      4,   4,   8,  10),
        (  0,   0,   0,   0,      0,   0,   0,   0),
    ),
    "knight": (
        (-95, -45, -35, -20,    -55, -30, -16, -12),
        (-28, -14,  14,  16,    -26, -10,  -6,   4),
        (-12,  12,  24,  32,    -18,  -4,  12,  14),
        (  0,   8,  22,  24,    -12,   4,  16,  22),
        ( -8,   4,  14,  16,    -12,   0,  16,  22),
        (-18,  -2,   6,  10,    -20,  -6,   0,  12),
        (-24, -18,  -6,   2,    -28, -14, -10,  -2),
        (-55, -16, -20, -14,    -40, -30, -18, -12),
    ),
    "bishop": (
        (-24, -20, -24, -26,     -8,  -4,  -2,   0),
        (-18,  -4,  -2,  -6,    -10,   0,   2,   2),
        (  2,  10,  12,  12,      0,   4,   6,   4),
        ( -6,   6,   8,  18,     -2,   6,   6,  10),
        ( -2,   0,   6,  16,     -6,   2,   8,  10),
        (  2,  10,   6,   6,     -6,   0,   4,   8),
        (  4,  14,  10,   0,    -14,  -8,  -6,   0),
        ( -8,  -2, -10, -10,    -18,  -8, -10,  -6),
    ),
    "rook": (
        ( -8,  -6,  -4,   0,     36,  38,  38,  36),
        ( -8,  -4,   8,  12,     38,  42,  42,  42),
        (-20,  -6,  -4,   0,     34,  34,  34,  32),
        (-28, -20, -14, -10,     32,  32,  34,  32),
        (-36, -28, -28, -22,     26,  28,  30,  28),
        (-38, -26, -28, -24,     18,  20,  20,  20),
        (-42, -28, -22, -20,     16,  14,  16,  16),
        (-26, -24, -16, -12,     16,  18,  18,  14),
    ),
    "queen": (
        (-14,  -6,   0,   2,     20,  24,  34,  36),
        ( -6, -18,  -4,  -6,     22,  38,  46,  54),
        (  0,   2,   0,   0,     20,  32,  50,  54),
        ( -4,  -6,  -4,  -6,     24,  42,  46,  58),
        ( -4,  -2,  -2,  -4,     18,  32,  38,  52),
        ( -6,   2,   0,  -2,      4,  16,  28,  24),
        ( -8,   0,   6,   4,     -8,  -6,  -6,   8),
        (-10, -12,  -8,   2,    -16, -14, -14, -14),
    ),
    "king": (
        (-60, -55, -65, -75,    -55, -24, -14, -10),
        (-55, -45, -55, -65,    -16,  12,  18,  16),
        (-50, -40, -50, -60,     -6,  22,  32,  32),
        (-48, -38, -50, -62,    -12,  14,  28,  34),
        (-42, -32, -44, -56,    -20,   4,  20,  28),
        (-20, -10, -30, -40,    -20,  -2,  10,  18),
        ( 18,  16, -12, -26,    -26,  -8,   2,   6),
        ( 20,  38,   2,  -6,    -56, -32, -22, -28),
    ),
}

SINGLES = {
    "doubled": (-8, -20),
    "isolated": (-6, -11),
    "backward": (-6, -9),
    "exposed": (-9, -6),  # Isolated or backward, with no rival pawn ahead to hide it.
    "supported": (9, 7),
    "unstoppable": (0, 450),
    "bishop_pair": (26, 52),
    "bishop_pawn": (-2, -5),  # Each of one's own pawns on the bishop's colour.
    "knight_outpost": (26, 14),
    "bishop_outpost": (16, 6),
    "sheltered_minor": (7, 2),
    "open_file": (28, 8),
    "half_open_file": (11, 7),
    "cornered_rook": (-32, -6),
    "space": (2, 0),
    "pawn_threat": (56, 36),
    "push_threat": (15, 13),
    "hanging": (24, 16),
    "tempo": (16, 10),
    # Left for tuning to find.
    "king_threat": (0, 0),
    "restricted": (0, 0),  # Each square that a rival attacks, and that we contest.
    "knight_pawn": (0, 0),  # Each of one's own pawns, for each knight.
    "supported_passer": (0, 0),
    "central_passer": (0, 0),  # For each file from the edge.
    "open_king_file": (0, 0),  # None of his own pawns is ahead of him.
}

LISTS: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = {
    # By the number of squares to go to.
    "knight_mobility": (
        (-34, -20, -8, -2,  3,  8, 13, 17, 20),
        (-48, -28, -12, -2, 4, 10, 12, 13, 12),
    ),
    "bishop_mobility": (
        (-28, -16, -6,  0,  6, 11, 15, 18, 20, 22, 25, 28, 31, 34),
        (-46, -28, -14, -4, 4, 12, 17, 20, 23, 24, 24, 25, 25, 25),
    ),
    "rook_mobility": (
        (-26, -14,  -7, -4, -3,  0,  2,  5,  8, 11, 13, 15, 17, 20, 24),
        (-46, -26, -14, -6,  2,  8, 14, 17, 21, 25, 29, 32, 35, 36, 36),
    ),
    "queen_mobility": (
        (-20, -14, -10,  -7,  -5,  -3, -1,  1, 2, 4,  5,  6,  7,  8,
           9,  10,  10,  11,  12,  13, 14, 15, 16, 17, 18, 19, 20, 20),
        (-50, -40, -32, -25, -18, -12, -6,  0, 5, 9, 13, 17, 20, 23,
          26,  28,  30,  32,  33,  34, 35, 35, 36, 36, 36, 36, 36, 36),
    ),
    # By rank.
    "phalanx": ((0, 3, 6, 11, 24, 50, 80, 0), (0, 0, 2, 6, 20, 50, 90, 0)),
    "passed": ((0, 0, -2, 0, 16, 40, 75, 0), (0, 6, 10, 26, 46, 82, 125, 0)),
    "free_step": ((0, 0, 0, 3, 6, 14, 30, 0), (0, 0, 2, 6, 14, 30, 55, 0)),
    "free_path": ((0, 0, 0, 2, 5, 12, 20, 0), (0, 2, 4, 10, 22, 48, 65, 0)),
    # By rank too, for each king's step from the square ahead of a passed pawn.
    "own_king_distance": ((0, 0, 0, 0, 0, 0, 0, 0), (0, 0, -1, -4, -8, -11, -12, 0)),
    "rival_king_distance": ((0, 0, 0, 0, 0, 0, 0, 0), (0, 0, 1, 6, 13, 21, 26, 0)),
    # By the rank of the nearest pawn on each of three files before the king; 0 if there is none.
    "shelter": ((-22, 12, 6, -8, -12, -12, -12, 0), (0, 0, 0, 0, 0, 0, 0, 0)),
    "storm": ((-6, 0, -26, -12, -3, 0, 0, 0), (0, 0, 0, 0, 0, 0, 0, 0)),
    # By the kind attacked: pawn, knight, bishop, rook, queen.
    "minor_threat": ((4, 20, 26, 44, 40), (12, 22, 26, 30, 40)),
    "rook_threat": ((0, 16, 18, 0, 46), (16, 22, 24, 10, 30)),
}

# Danger to the king, in units that are summed and then squared. By kind, as above.
DANGER: dict[str, tuple[int, ...]] = {
    "attacker": (0, 20, 16, 16, 18),
    "safe_check": (0, 70, 45, 75, 60),
    "attack": (9,),  # Each attack on a square beside the king.
    "weak_square": (22,),
    "no_queen": (-110,),
    "threshold": (-35,),
}

# fmt: on


def _handwritten() -> dict[str, list[int]]:
    figures = {name: list(units) for name, units in DANGER.items()}
    for stage, label in enumerate(("middle", "end")):
        for name, rows in PIECE_SQUARES.items():
            halves = [row[4 * stage : 4 * stage + 4] for row in reversed(rows)]
            figures[f"{name}.{label}"] = [figure for half in halves for figure in half]
        figures |= {f"{name}.{label}": [pair[stage]] for name, pair in SINGLES.items()}
        figures |= {f"{name}.{label}": list(lists[stage]) for name, lists in LISTS.items()}
    return figures


# All of the above in the form that tuning reads and writes. Squares run a1 to d1, a2 to d2, and on.
HANDWRITTEN = _handwritten()
STAGED = (*PIECE_SQUARES, *SINGLES, *LISTS)

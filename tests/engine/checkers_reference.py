"""Checkers' rules, slowly and obviously, on a board of {(column, row): letter}."""

import random
from itertools import pairwise

from engine import new_game


def board_of(named):
    """Pieces by name become pieces by coordinates; a route becomes a list of them."""
    squares = [(ord(name[0]) - ord("a"), int(name[1]) - 1) for name in named]
    return dict(zip(squares, named.values(), strict=True)) if isinstance(named, dict) else squares


def directions(piece):
    rises = {"b": [1], "w": [-1]}.get(piece, [1, -1])
    return [(across, up) for across in (1, -1) for up in rises]


def is_free(board, square):
    return square not in board and all(0 <= coordinate < 8 for coordinate in square)


def steps(board, side):
    return [
        ((x, y), (x + dx, y + dy))
        for (x, y), piece in board.items()
        for dx, dy in directions(piece)
        if piece.lower() == side and is_free(board, (x + dx, y + dy))
    ]


def jumps_from(board, square):
    (x, y), piece = square, board[square]
    for dx, dy in directions(piece):
        over, landing = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        if board.get(over, piece).lower() != piece.lower() and is_free(board, landing):
            after = played(board, (square, landing))
            onward = list(jumps_from(after, landing)) if after[landing] == piece else []
            yield from ((square, *rest) for rest in onward or [(landing,)])


def jumps(board, side):
    own = [square for square, piece in board.items() if piece.lower() == side]
    return [route for square in own for route in jumps_from(board, square)]


def legal_routes(board, side):
    return jumps(board, side) or steps(board, side)


def played(board, route):
    board = dict(board)
    piece = board.pop(route[0])
    for (x, y), (to_x, to_y) in pairwise(route):
        if abs(to_x - x) == 2:
            del board[(x + to_x) // 2, (y + to_y) // 2]
    board[route[-1]] = piece.upper() if route[-1][1] in (0, 7) else piece
    return board


def crowded_positions(count):
    """Pieces scattered at random, half of them kings: stranger than any game gets."""
    rng = random.Random(0)

    def listed(squares, far_row):
        return ",".join("K" * (n in far_row or rng.random() < 0.5) + str(n) for n in squares)

    for _ in range(count):
        squares = rng.sample(range(1, 33), 24)
        white = listed(squares[: rng.randint(1, 12)], range(1, 5))
        black = listed(squares[-rng.randint(1, 12) :], range(29, 33))
        yield new_game("checkers", f"{rng.choice('BW')}:W{white}:B{black}")

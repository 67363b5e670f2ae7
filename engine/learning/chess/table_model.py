"""The chess evaluation as a function of its tables. Material keeps its weights, since the
piece-square tables can make up any difference.

The vector of parameters is the middlegame figures, the endgame figures, then the units of danger.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.evaluation.chess.evaluator import ChessEvaluator
from engine.evaluation.chess.parameters import DANGER, HANDWRITTEN, PIECE_SQUARES, STAGED
from engine.evaluation.chess.tables import Tables
from engine.knowledge.trained import Figures
from engine.learning.chess.table_counts import DANGER_LIMIT, circumstances, sums
from engine.learning.tuning.regression import Array
from engine.rules.chess.position import Chess
from engine.rules.position import Position

NAMES = [*(f"{name}.{stage}" for stage in ("middle", "end") for name in STAGED), *DANGER]
SIZES = {name.partition(".")[0]: len(HANDWRITTEN[name]) for name in NAMES}
STAGED_SIZE = sum(SIZES[name] for name in STAGED)
DANGER_SIZE = sum(SIZES[name] for name in DANGER)

ROW = np.dtype(
    [
        ("counts", np.int8, STAGED_SIZE),
        ("dangers", np.int8, (2, DANGER_SIZE)),
        ("circumstances", np.float32, 4),
    ]
)
LANES = 8

# How far we expect a figure to move: by itself, with its neighbours, and with its whole table.
ALONE, WITH_NEIGHBOURS, WITH_TABLE = 6.0, 14.0, 15.0
WITH_PIECE = 90.0  # A piece's whole table, which is to say its material worth.
NEIGHBOURHOOD = 1.5  # In squares, ranks or moves.


class TableModel:
    def __init__(self) -> None:
        self.start: Array = np.concatenate([HANDWRITTEN[name] for name in NAMES]).astype(float)
        self.covariance: Array = np.zeros((len(self.start), len(self.start)))
        first = 0
        for name in NAMES:
            block = _table_covariance(name.partition(".")[0])
            span = slice(first, first + len(block))
            self.covariance[span, span] = block
            first = span.stop
        self.probes = [_probe(first) for first in range(0, STAGED_SIZE, LANES)]

    def describe(self, positions: Sequence[Position]) -> Array:
        boards = [position for position in positions if isinstance(position, Chess)]
        packed = np.array([[sums(board, probe) for probe in self.probes] for board in boards])
        # Lifting each byte by 128 undoes what a negative count borrowed from the next.
        lifted = packed.transpose(0, 2, 1).astype("<u8", order="C") + 0x8080808080808080
        counts = (lifted.view(np.uint8) ^ 128).view(np.int8)
        rows = np.empty(len(boards), ROW)
        rows["counts"] = counts[:, 0, :STAGED_SIZE]
        rows["dangers"] = counts[:, 1:, :DANGER_SIZE]
        rows["circumstances"] = [circumstances(board, ChessEvaluator.tables) for board in boards]
        return rows

    def scores(self, rows: Array, parameters: Array) -> tuple[Array, Array]:
        middle, end, units = np.split(parameters.astype(np.float32), [STAGED_SIZE, 2 * STAGED_SIZE])
        early, fixed, my_share, their_share = rows["circumstances"].T
        counts = rows["counts"].astype(np.float32)
        attack, attack_slopes = _king_attack(rows["dangers"].astype(np.float32), units, early)
        lead = fixed + early * (counts @ middle) + (1 - early) * (counts @ end) + attack
        share = my_share * (lead > 0) + their_share * (lead <= 0)
        slopes = np.hstack(
            [
                counts * (share * early)[:, None],
                counts * (share * (1 - early))[:, None],
                attack_slopes * share[:, None],
            ]
        )
        return share * lead, slopes

    def figures(self, parameters: Array) -> Figures:
        whole = [round(parameter) for parameter in parameters]
        return _split(whole, [(name, len(HANDWRITTEN[name])) for name in NAMES])


def _king_attack(dangers: Array, units: Array, early: Array) -> tuple[Array, Array]:
    """The mover's lead in `terms.king_attack`, and its slopes."""
    total, early = dangers @ units, early[:, None]
    danger = np.clip(total, 0, DANGER_LIMIT)
    worth = early * (danger**2 / 400 + danger / 4) + (1 - early) * danger / 6
    steepness = (early * (danger / 200 + 1 / 4) + (1 - early) / 6) * (danger == total)
    slopes = dangers * steepness[:, :, None]
    return worth[:, 0] - worth[:, 1], slopes[:, 0] - slopes[:, 1]


def _probe(first: int) -> Tables:
    """Tables in which eight entries are worth 1, 256, 256² and so on, and the rest nothing.

    Each byte of a sum then counts one entry, so the terms need no second copy that counts.
    """
    scores: Figures = {}
    for names, size in ((STAGED, STAGED_SIZE), (DANGER, DANGER_SIZE)):
        lanes = [256**lane if 0 <= lane < LANES else 0 for lane in range(-first, size - first)]
        scores |= _split(lanes, [(name, SIZES[name]) for name in names])
    return Tables(scores)


def _split(numbers: list[int], sizes: Iterable[tuple[str, int]]) -> Figures:
    rest = iter(numbers)
    return {name: [next(rest) for _ in range(size)] for name, size in sizes}


def _table_covariance(name: str) -> Array:
    places: Array = np.arange(SIZES[name])
    is_board = name in PIECE_SQUARES
    points = np.column_stack([places // 4, places % 4]) if is_board else places[:, None]
    squared_distances = ((points[:, None] - points[None]) ** 2).sum(axis=2)
    nearness: Array = np.exp(-squared_distances / (2 * NEIGHBOURHOOD**2))
    together = WITH_PIECE if is_board else WITH_TABLE
    return ALONE**2 * np.eye(len(places)) + WITH_NEIGHBOURS**2 * nearness + together**2

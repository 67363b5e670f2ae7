"""The evaluators whose numbers `advsearch train` tuned: the same features, with other weights."""

import json
from dataclasses import replace

from engine.evaluation.checkers import CheckersEvaluator
from engine.evaluation.chess.evaluator import ChessEvaluator
from engine.evaluation.chess.parameters import HANDWRITTEN
from engine.evaluation.chess.tables import Tables
from engine.evaluation.connect4 import Connect4Evaluator
from engine.evaluation.terms import Feature
from engine.knowledge import files

Figures = dict[str, list[int]]  # A table for each name. A feature's weight is a table of one.


def file_name(game: str) -> str:
    return f"{game}-weights.json"


def as_bytes(figures: Figures) -> bytes:
    return json.dumps(figures).encode()


def shipped(game: str) -> Figures:
    figures: Figures = json.loads(files.read(file_name(game)))
    return figures


def _reweighted(features: tuple[Feature, ...], figures: Figures) -> tuple[Feature, ...]:
    """A feature added since the tuning keeps its hand-written weight, so that it can be tuned."""
    return tuple(
        replace(feature, weight=figures[feature.name][0]) if feature.name in figures else feature
        for feature in features
    )


class TunedCheckersEvaluator(CheckersEvaluator):
    features = _reweighted(CheckersEvaluator.features, shipped("checkers"))


class TunedConnect4Evaluator(Connect4Evaluator):
    features = _reweighted(Connect4Evaluator.features, shipped("connect4"))


class TunedChessEvaluator(ChessEvaluator):
    tables = Tables.of(HANDWRITTEN | shipped("chess"))

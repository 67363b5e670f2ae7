import random
import re

import pytest

from engine import search
from engine.catalogue import GAMES
from engine.learning.probcut_fit import fitted_lines, samples
from engine.trace.snapshot import Ending
from tests.engine.reference import random_positions, walk

FITTED_GAMES = [name for name, game in GAMES.items() if "probcut" in game.offers]


def test_the_fit_recovers_a_known_line_and_its_error():
    rng = random.Random(0)
    shallow = [rng.uniform(-300, 300) for _ in range(4000)]
    rows = [[0, v, 0, 1.5 * v - 20 + rng.gauss(0, 30)] for v in shallow]
    for row in rows:
        row[0] = row[2] = rng.random()
    fit = fitted_lines(rows)[4]
    assert (fit.shallow, fit.a) == (2, pytest.approx(1.5, abs=0.02))
    assert (fit.b, fit.sigma) == (pytest.approx(-20, abs=1.5), pytest.approx(30, abs=1))


@pytest.mark.parametrize("name", FITTED_GAMES)
def test_the_shipped_line_predicts_fresh_positions_with_about_its_sigma(name):
    fit = GAMES[name].knowledge.fits()[4]
    errors = [row[3] - fit.a * row[1] - fit.b for row in samples(GAMES[name], 150, 4, seed=99)]
    assert (sum(e * e for e in errors) / len(errors)) ** 0.5 == pytest.approx(fit.sigma, rel=0.35)


def test_probcut_saves_nodes_by_predictions_that_are_mostly_right_and_sometimes_wrong():
    positions = random_positions("othello", 40)
    off = [search(p, techniques=["ordering"], depth=6) for p in positions]
    on = [search(p, techniques=["ordering", "probcut"], depth=6) for p in positions]
    assert sum(r.nodes for r in on) < 0.8 * sum(r.nodes for r in off)
    misled = [p for p, a, b in zip(positions, off, on, strict=True) if a.score != b.score]
    assert 0 < len(misled) < len(positions) / 2
    traced = search(misled[0], techniques=["ordering", "probcut"], depth=6, trace=3000)
    cuts = [node for _, node in walk(traced.trace.root) if node.ending is Ending.PROBABLE_CUT]
    assert cuts
    for node in cuts:
        assert re.search(r"ProbCut: depth \d gave .+, predicted (≥ β|≤ α) = ", node.note)

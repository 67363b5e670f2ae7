import random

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
    sound, right, wrong, nodes = ["ordering"], 0, 0, [0, 0]
    for root in random_positions("othello", 12):
        result = search(root, techniques=[*sound, "probcut"], depth=6, trace=3000)
        nodes[0] += search(root, techniques=sound, depth=6).nodes
        nodes[1] += result.nodes
        for path, node in walk(result.trace.root):
            if node.ending is Ending.PROBABLE_CUT and len(path) <= 2 and not node.probe:
                assert "ProbCut: depth" in node.note
                position = root
                for move in path:
                    position = position.play(move)
                truth = search(position, techniques=sound, depth=6 - len(path)).score
                inside = node.alpha.value < truth * (-1) ** len(path) < node.beta.value
                right, wrong = right + (not inside), wrong + inside
    assert nodes[1] < 0.8 * nodes[0]
    assert right > 10 * wrong > 0

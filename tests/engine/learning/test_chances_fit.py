import json
import lzma
import math
import random

import pytest
from click.testing import CliRunner

from advsearch_site.cli import advsearch
from engine import InvalidInput
from engine.catalogue import GAMES
from engine.knowledge import chances, files
from engine.learning.chances_fit import Sample, bands, fitted_curve, self_play


def test_the_fit_recovers_the_curve_that_made_the_results():
    rng = random.Random(1)
    scores = [rng.gauss(0, 300) for _ in range(5000)]
    samples = [Sample(score, rng.random() < 1 / (1 + math.exp(-score / 200))) for score in scores]
    curve = fitted_curve(samples, unit=100)
    assert curve.scale == pytest.approx(200, rel=0.1)
    assert all(abs(band.foretold - band.scored) < 0.05 for band in bands(samples, curve))


def test_the_command_writes_the_same_curve_for_the_same_seed(tmp_path):
    def built(seed):
        path = tmp_path / "curve.xz"
        command = ["build", "chances", "connect4", "--games", "12", "--seed", seed, "--out", path]
        assert CliRunner().invoke(advsearch, list(map(str, command))).exit_code == 0
        return json.loads(lzma.decompress(path.read_bytes()))

    assert built(1) == built(1) != built(2)


def test_a_game_of_dice_needs_no_fit():
    with pytest.raises(InvalidInput, match="needs no fit"):
        self_play(GAMES["backgammon"], 2, 0)


@pytest.mark.parametrize("kind", ["connect4", "checkers", "othello", "chess"])
def test_each_game_that_estimates_ships_a_fitted_curve(kind):
    assert files.path_of(chances.file_name(kind)).exists()

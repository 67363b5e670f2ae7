import shutil
from pathlib import Path

import pytest

import engine
from engine import search, signature
from engine.catalogue import GAMES


@pytest.mark.parametrize(
    ("name", "nodes", "digest"),
    [
        ("tictactoe", 5_481, "92c202ae2d62"),
        ("connect4", 154_606, "4e8b7e1c5497"),
        ("checkers", 177_161, "be7779bac6b7"),
        ("othello", 154_329, "2c5c19e497af"),
        ("chess", 173_284, "079e42ab7c59"),
        ("backgammon", 103_855, "bd57ecfbb26c"),
    ],
)
def test_the_search_keeps_its_signature(name, nodes, digest):
    """Only a change that is meant to alter the search may alter these."""
    techniques = [each for each in GAMES[name].strongest if each != "book"]
    positions = signature.sample_positions(GAMES[name])
    results = [search(each, nodes=60_000, techniques=techniques, trace=16) for each in positions]
    assert (sum(map(signature.signature, results)), signature.digest(results)) == (nodes, digest)


@pytest.mark.parametrize(
    "changed",
    [
        "evaluation/chess/parameters.py",
        "algorithms/deepening.py",
        "knowledge/tables/chess.py",
        "knowledge/data/chess-endgames.xz",
        "rules/othello.pxd",
        "catalogue.py",
    ],
)
def test_the_fingerprint_changes_with_whatever_can_change_a_search(changed, tmp_path, monkeypatch):
    copy = tmp_path / "engine"
    shutil.copytree(Path(engine.__file__).parent, copy, ignore=shutil.ignore_patterns("*.so"))
    monkeypatch.setattr(signature, "__file__", str(copy / "signature.py"))
    afresh = signature.fingerprint.__wrapped__
    assert afresh() == engine.fingerprint()
    (copy / changed).write_bytes((copy / changed).read_bytes() + b"\n")
    assert afresh() != engine.fingerprint()

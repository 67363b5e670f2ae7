import shutil
from pathlib import Path

import pytest

import engine
from engine import signature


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

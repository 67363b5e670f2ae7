from click.testing import CliRunner

from advsearch_site.cli import advsearch, train_backgammon
from engine.knowledge import files
from engine.learning.network_training import Training


def test_training_saves_checkpoints_and_goes_on_from_them(tmp_path, monkeypatch):
    monkeypatch.setattr(train_backgammon, "CHECKPOINT_GAMES", 100)
    checkpoint, out = tmp_path / "run.xz", tmp_path / "network.xz"
    command = ["train", "backgammon", "--games=150", f"--checkpoint={checkpoint}", f"--out={out}"]
    assert "after 150 games" in CliRunner().invoke(advsearch, command).output
    assert Training.resume(checkpoint, 0).played == 100
    unbroken = files.unpack(out)

    out.unlink()
    CliRunner().invoke(advsearch, command)
    assert files.unpack(out) == unbroken

    Training(0, 100, Training.begin(5).network).save(checkpoint)
    CliRunner().invoke(advsearch, command)
    assert files.unpack(out) != unbroken

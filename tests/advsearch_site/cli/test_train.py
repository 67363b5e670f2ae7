import numpy as np
import pytest
from click.testing import CliRunner

from advsearch_site.cli import advsearch
from engine import InvalidInput
from engine.evaluation.chess.network import Network
from engine.knowledge import files
from engine.knowledge.policies.chess import ChessPolicy
from engine.learning.chess.network_training import LABEL

# Each command that resumes, and the option that says how long its run is.
RUNS = {
    "train backgammon": "--games",
    "train othello --games 30 --empties 4": "--rounds",
    "train checkers-patterns --games 30": "--rounds",
    "train connect4 --nodes 100": "--games",
    "learn checkers --from random --depth 1": "--games",
}
BACKGAMMON, OTHELLO, CHECKERS, CONNECT4, SAMUEL = RUNS


@pytest.fixture
def run(tmp_path, monkeypatch):
    def written(command, length, options=""):
        line = f"{command} {RUNS[command]} {length} --out out {options}"
        CliRunner().invoke(advsearch, line, catch_exceptions=False)
        return (tmp_path / "out").read_bytes()

    monkeypatch.chdir(tmp_path)
    return written


@pytest.mark.parametrize(
    ("command", "length"), [(OTHELLO, 1), (CHECKERS, 1), (CONNECT4, 20), (SAMUEL, 1)]
)
def test_a_finished_run_can_be_made_longer_but_not_given_another_seed(run, command, length):
    first = run(command, length, "--checkpoint run")
    with pytest.raises(InvalidInput, match="holds a run with other options"):
        run(command, length, "--checkpoint run --seed 9")
    longer = run(command, 2 * length, "--checkpoint run")
    assert first != longer == run(command, 2 * length) != run(command, 2 * length, "--seed 9")


@pytest.mark.parametrize(("command", "length"), [(BACKGAMMON, 60), (OTHELLO, 2)])
def test_a_checkpoint_past_the_end_of_the_run_is_refused_and_kept(run, command, length):
    whole = run(command, length, "--checkpoint run")
    with pytest.raises(InvalidInput, match=r"has \d+ games, which is more than"):
        run(command, 1, "--checkpoint run")
    with pytest.raises(InvalidInput, match="seed 0, not 9"):
        run(command, length, "--checkpoint run --seed 9")
    assert run(command, length, "--checkpoint run") == whole


@pytest.mark.parametrize("command", [BACKGAMMON, OTHELLO, CONNECT4, SAMUEL])
@pytest.mark.parametrize("content", [b"", b"notes", b"notes\nmore", b"PK\x03\x04 cut", b"{}\n"])
def test_a_file_that_is_no_checkpoint_is_refused_and_left_whole(run, tmp_path, command, content):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(InvalidInput, match="is not a checkpoint"):
        run(command, 20, "--checkpoint other")
    assert (tmp_path / "other").read_bytes() == content


@pytest.mark.parametrize("command", RUNS)
def test_a_checkpoint_that_cannot_be_written_is_refused_before_any_game(run, tmp_path, command):
    (tmp_path / "file").touch()
    with pytest.raises(InvalidInput, match="cannot write"):
        run(command, 10**6, "--checkpoint file/run")


def test_the_network_that_is_written_is_one_that_chess_reads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kings = np.array([([0, 1 << 4 | 1 << 60, 1 << 4 | 1 << 60, 1 << 60], 0, 0, 1)], LABEL)
    kings.tofile("labels")
    for options in ("--out first", "--start first --out second"):
        result = CliRunner().invoke(advsearch, f"train chess-network labels labels {options}")
        assert "fitted to 2 positions" in result.output
    Network(files.unpack(tmp_path / "second"))


@pytest.mark.parametrize(
    "command",
    [
        "chess-labels labels --stockfish",
        f"backgammon-imitation {files.path_of('backgammon-network')} --gnubg",
    ],
)
def test_a_labelling_program_that_is_missing_is_named(command):
    result = CliRunner().invoke(advsearch, f"train {command} nowhere/program")
    assert "there is no program nowhere/program" in result.output


def test_a_seed_fixes_the_policy_that_is_written(tmp_path):
    def trained(seed):
        out = tmp_path / "policy.xz"
        command = ["train", "chess-policy", "--games=20", "--nodes=10", f"--seed={seed}"]
        result = CliRunner().invoke(advsearch, [*command, f"--out={out}"])
        assert f"the policy is in {out}" in result.output
        ChessPolicy(files.unpack(out))
        return files.unpack(out)

    assert trained(1) == trained(1) != trained(2)

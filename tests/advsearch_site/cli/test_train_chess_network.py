from click.testing import CliRunner

from advsearch_site.cli import advsearch
from engine.evaluation.chess.network import Network
from engine.knowledge import files


def test_training_writes_a_network_and_goes_on_from_its_checkpoint(tmp_path):
    out = tmp_path / "network.xz"
    command = ["train", "chess-network", "--games=3", "--nodes=20", f"--out={out}"]
    command.append(f"--checkpoint={tmp_path / 'rounds'}")
    for rounds in (1, 2):
        result = CliRunner().invoke(advsearch, [*command, f"--rounds={rounds}"])
        assert f"the network after {3 * rounds} games is in {out}" in result.output
        Network(files.unpack(out))

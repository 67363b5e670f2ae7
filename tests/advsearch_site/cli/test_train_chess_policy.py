from click.testing import CliRunner

from advsearch_site.cli import advsearch
from engine.knowledge import files
from engine.knowledge.policies.chess import ChessPolicy


def test_a_seed_fixes_the_policy_that_is_written(tmp_path):
    def trained(seed):
        out = tmp_path / "policy.xz"
        command = ["train", "chess-policy", "--games=20", "--nodes=10", f"--seed={seed}"]
        result = CliRunner().invoke(advsearch, [*command, f"--out={out}"])
        assert f"the policy is in {out}" in result.output
        ChessPolicy(files.unpack(out))
        return files.unpack(out)

    assert trained(1) == trained(1) != trained(2)

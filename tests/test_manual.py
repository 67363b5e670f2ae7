"""The examples in the manual are run as they stand."""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.served_site import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]

PLAY_BLOCKS = """
import re


def test_blocks_is_played_on_the_site(client, db):
    assert "Blocks" in client.get("/").text
    page = client.post(reverse("play:start", args=["blocks"]), follow=True).text
    assert len(re.findall(r'data-move="[a-d][1-4]"', page)) == 16
"""


def name(page):
    return str(page.relative_to(CHECKOUT))


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in page.read_text()], ids=name)
def test_python_examples_give_what_they_show(page):
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_files_that_exist(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.slow
def test_the_example_game_needs_only_the_files_that_the_manual_lists(tmp_path):
    copy = shutil.copytree(CHECKOUT, tmp_path / "copy", ignore=shutil.ignore_patterns(".*"))
    manual = (CHECKOUT / "docs/adding-a-game.md").read_text()
    for path, listing in re.findall(r"^`(engine/\S+)`\n\n```\w+\n(.*?)```", manual, re.M | re.S):
        (copy / path).write_text(listing)
    entry = re.search(r"```python\n(Game\(.*?)\n```", manual, re.S)[1]
    with (copy / "engine/catalogue.py").open("a") as catalogue:
        catalogue.write(
            "from engine.evaluation.blocks import BlocksEvaluator\n"
            f"from engine.rules.blocks import Blocks\nGAMES['blocks'] = {entry}\n"
        )
    (copy / "tests/test_blocks.py").write_text("from django.urls import reverse" + PLAY_BLOCKS)

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(copy)}
        run = subprocess.run(
            [sys.executable, *arguments], cwd=copy, env=environment, capture_output=True, text=True
        )
        assert run.returncode == 0, run.stdout + run.stderr
        return run.stdout

    python("setup.py", "build_ext", "--inplace")
    report = python("-m", "pytest", "-k", "blocks", "tests/engine", "tests/test_blocks.py")
    assert int(re.search(r"(\d+) passed", report)[1]) > 20

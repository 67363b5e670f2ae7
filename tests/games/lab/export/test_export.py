import json
import os
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from django.urls import reverse

from engine import Settings, new_game, search
from engine.catalogue import GAMES
from engine.drawing.trees.reader import MAX_NODES, Notation, read_worked
from engine.drawing.trees.svg import as_svg
from engine.trace.branches import Branch
from games.lab.export.data import as_json
from games.lab.export.tex_text import tex
from games.lab.export.tikz import as_tikz
from games.lab.links import explorer_url
from games.lab.searches import Request

pytestmark = pytest.mark.django_db

TEXTBOOK = "[[3,12,8],[2,4,6],[14,5,2]]"
AWKWARD = [
    "_ % $ \\ { }",
    "# & ~ ^ α é",
    "\\end{document}",
    "^^5cbye",
    "</text><a>",
    "&amp; ]]> --",
    "中 Ж ẞ ő 🙂",
    "|!`?`';",
]
NAMED = "[" + ",".join(f'"{name}"[1,-inf]' for name in AWKWARD) + "]"


def exported(client, tree=TEXTBOOK, **choices):
    query = {"game": "tree", "start": tree, "algorithm": "alphabeta"} | choices
    return client.get(reverse("lab:export"), query)


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def worked(position, levels=None, **settings):
    trace = search(position, trace=True, **settings).trace
    return read_worked(Branch(trace.reader, trace.root_visit, {}), Notation(), levels)


@pytest.fixture
def compiled(tmp_path):
    """Runs pdflatex, and gives its log."""
    if not shutil.which("pdflatex"):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("This needs pdflatex (on Debian: apt install texlive-latex-base texlive-pictures).")

    def compile_(source):
        (tmp_path / "tree.tex").write_text(source, encoding="ascii")
        command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "-no-shell-escape"]
        done = subprocess.run([*command, "tree.tex"], cwd=tmp_path, capture_output=True)
        log = (tmp_path / "tree.log").read_text(errors="replace")
        assert done.returncode == 0, log
        assert "Missing character" not in log
        return log

    return compile_


def test_solved_json_has_the_values_the_bounds_and_the_cuts(client):
    root = exported(client, format="json", windows="entering").json()["root"]
    assert (root["value"], root["alpha"], root["beta"]) == (3, "-Infinity", "Infinity")
    second = root["children"][1]
    assert (second["value"], second["bound"], second["alpha"]) == (2, "upper", 3)
    leaves = [(leaf["value"], leaf.get("cut", False)) for leaf in second["children"]]
    assert leaves == [(2, False), (4, True), (6, True)]


def test_the_explorers_conventions_carry_over(client):
    root = exported(client, format="json", fail_hard="true", labels="negamax").json()["root"]
    assert [child["value"] for child in root["children"]] == [-3, -3, -3]
    assert root["alpha"] == 3


def test_a_blank_tree_has_every_leaf_and_gives_nothing_away(client):
    drawn = texts(exported(client, format="svg", version="blank").content)
    assert [int(text) for text in drawn if text.isdigit()] == [3, 12, 8, 2, 4, 6, 14, 5, 2]
    data = json.dumps(exported(client, format="json", version="blank").json()["root"])
    assert not any(word in data for word in ("cut", "best", "alpha", "upper"))


def test_the_open_node_can_be_the_top(client):
    root = exported(client, format="json", step="6", top="node").json()["root"]
    assert [leaf["value"] for leaf in root["children"]] == [2, 4, 6]


def test_an_svg_stands_alone_and_names_stay_text(client):
    response = exported(client, NAMED, format="svg")
    assert response["Content-Disposition"] == 'attachment; filename="tree-solved.svg"'
    assert set(AWKWARD) <= set(texts(response.content))
    style = ElementTree.fromstring(response.content).find("{*}style").text
    assert ".shape" in style
    assert "var(" not in style


def test_names_stay_text_in_json(client):
    children = exported(client, NAMED, format="json").json()["root"]["children"]
    assert [child["name"] for child in children] == AWKWARD


@pytest.mark.parametrize("version", ["solved", "blank"])
def test_tikz_with_awkward_names_compiles_to_one_page(client, compiled, version):
    tree = f"[{NAMED},{{1/3:1,2/3:-2.5}}]" if version == "blank" else NAMED
    algorithm = "expectiminimax" if version == "blank" else "alphabeta"
    source = exported(client, tree, format="tex", version=version, algorithm=algorithm).text
    assert "(1 page" in compiled(source)


def test_every_character_up_to_the_arrows_compiles(compiled):
    characters = [tex(chr(code)) for code in range(0x2270) if chr(code).isprintable()]
    lines = "\n\n".join(one for one in characters if "unprintable" not in one)
    compiled(rf"\documentclass{{article}}\begin{{document}}\sffamily {lines}\end{{document}}")


def test_tex_prints_what_was_typed():
    assert tex("a_1 50% é α\\") == r"a\_1~50\%~\'{e}~$\alpha$$\backslash$"


def test_the_top_of_a_chess_search_compiles(compiled):
    root = worked(new_game("chess"), algorithm="alphabeta", depth=4)
    assert {"e4", "Nf3"} <= {child.name for child in root.children}
    assert any(node.hidden for node in root.walk())
    assert "(1 page" in compiled(as_tikz(root.drawing(blank=False)))


@pytest.mark.parametrize("algorithm", [None, "expectimax", "mcts"])
@pytest.mark.parametrize("name", GAMES)
def test_any_games_search_is_exported_with_its_moves(name, algorithm):
    position = new_game(name)
    if position.chances():
        position = position.play("31")
    techniques = () if algorithm else GAMES[name].for_judging  # Aspiration may cut at the root.
    root = worked(position, algorithm=algorithm, nodes=1500, techniques=techniques)
    assert len(root.children) >= len(position.legal_moves())
    assert any(child.best for child in root.children)
    for version in (root, root.blank()):
        drawing = version.drawing(blank=version is not root)
        assert as_svg(drawing).count('class="shape"') == len(list(root.walk()))
        assert "unprintable{" not in as_tikz(drawing)
        assert json.loads(as_json(version, Request(position, Settings()), False))["game"] == name


@pytest.mark.slow
def test_the_widest_export_compiles(compiled):
    root = worked(new_game("tree", str([-12345] * (MAX_NODES - 1))), algorithm="minimax")
    assert "(1 page" in compiled(as_tikz(root.drawing(blank=False)))


@pytest.mark.parametrize("suffix", ["svg", "tex", "json", ""])
def test_the_deepest_tree_is_exported(client, suffix):
    tree = "[" * 200 + "1" + "]" * 200
    assert exported(client, tree, format=suffix, version="blank").status_code == 200


def test_too_many_levels_are_refused_with_the_remedy(client):
    tree = str([[1] * 50] * 45).replace(" ", "")
    assert len(exported(client, tree, format="json").json()["root"]["children"]) == 45
    assert "choose fewer levels" in exported(client, tree, levels=2).text


def test_a_node_with_more_children_than_an_export_holds_shows_the_first_and_the_best(get):
    url = explorer_url(new_game("tree", str([0] * 2100 + [1]))).replace("explore/", "export/")
    *first, best, rest = json.loads(get(f"{url}&format=json").text)["root"]["children"]
    assert (best["value"], best["best"]) == (1, True)
    assert rest["name"] == f"{2100 - len(first):,} more"


@pytest.mark.slow
def test_an_iteration_with_boards_compiles(get, compiled):
    url = "/lab/export/?game=tictactoe&algorithm=mcts&nodes=200&step=12-select&format=tex"
    assert "(1 page" in compiled(get(url).text)

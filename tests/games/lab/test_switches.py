"""Which switches a settings form shows, and which of them it folds away."""

import re

import pytest
from django.template.loader import render_to_string

from engine import Settings, new_game
from engine.catalogue import GAMES
from games.difficulty import DifficultyForm
from games.lab.forms import SettingsForm

IN_CHESS = {"deepening", "ordering", "quiescence", "secondary", "singular", "beam", "probcut"}
IN_CHESS |= {"book", "endgames"}
ON_ANY_TREE = {"deepening", "ordering", "continuation", "table", "pvs", "aspiration"}
BY_ESTIMATES = {"secondary", "singular", "beam", "reductions", "internal_reduction", "futility"}


def switches(html):
    return set(re.findall(r'name="techniques" value="(\w+)"', html))


def test_both_forms_show_the_switches_of_the_course_and_fold_the_rest(db, client):
    lab = client.get("/lab/explore/?game=chess&depth=0").text
    difficulty = render_to_string(
        "difficulty/_settings.html", {"form": DifficultyForm(GAMES["chess"])}
    )
    for html in (lab, difficulty):
        shown, folded = map(switches, html.split('<details class="more-switches">'))
        assert shown == IN_CHESS
        assert {"table", "pvs", "null_move", "futility"} <= folded
        assert not shown & folded


@pytest.mark.parametrize(
    ("tree", "ticked", "offered"),
    [
        ("[[3,5],[2,9]]", [], ON_ANY_TREE),
        ("[=4[3,5],[2,9]]", [], ON_ANY_TREE),
        ("[=4[3,5],=1[2,9]]", [], ON_ANY_TREE | BY_ESTIMATES),
        ("[{0.5:1,0.5:2},3]", [], ON_ANY_TREE | {"star"}),
        ("[[3,5],[2,9]]", ["beam"], ON_ANY_TREE | {"beam"}),
    ],
)
def test_a_typed_tree_is_offered_what_can_act_on_it_and_what_is_on(tree, ticked, offered):
    form = SettingsForm.showing(new_game("tree", tree), Settings(techniques=ticked))
    assert {switch.technique.name for switch in form.switches()} == offered

"""Any tree within the limits opens on every page of the lab."""

import pytest

from engine import new_game
from engine.rules.tree_text import MAX_LEVELS, MAX_NODES
from games.lab.links import explorer_url

DEEP = {
    "135": "[" * 135 + "7" + "]" * 135,
    "chain": "[" * MAX_LEVELS + "7" + "]" * MAX_LEVELS,
    "cut": "[9,[1," + "[" * (MAX_LEVELS - 2) + "7" + "]" * MAX_LEVELS,
    "comb": "[1," * MAX_LEVELS + "7" + "]" * MAX_LEVELS,
    "chance": "[{0.5:1,0.5:" * (MAX_LEVELS // 2) + "7" + "}]" * (MAX_LEVELS // 2),
}
PAGES = [
    "explore/?step=end&",
    "explore/?step=end&size=2000&unseen=1&",
    "explore/?step=1&go=cutoff&",
    "explore/?node=100000&",
    "explore/?step=end&algorithm=expectimax&",
    "explore/?step=end&algorithm=mcts&nodes=900&",
    "explore/order/?",
    "explore/why-not/?move=0&",
    "compare/?",
    "export/?",
    "export/?version=blank&",
    "export/?format=svg&",
    "export/?format=tex&",
    "export/?format=json&",
    "export/?format=json&top=node&step=100000&",
]


def statuses(get, text, pages):
    query = explorer_url(new_game("tree", text)).partition("?")[2]
    return {page: get(f"/lab/{page}{query}").status_code for page in pages}


@pytest.mark.parametrize(
    "shape", [pytest.param(one, marks=[] if one == "chain" else pytest.mark.slow) for one in DEEP]
)
def test_the_deepest_trees_open_on_every_page(get, shape):
    assert statuses(get, DEEP[shape], PAGES) == dict.fromkeys(PAGES, 200)


@pytest.mark.slow
@pytest.mark.parametrize(
    "leaves", [[0] * (MAX_NODES - 1), [list(range(315))] * 315], ids=["flat", "square"]
)
def test_the_widest_trees_open_on_every_page(get, leaves):
    assert statuses(get, str(leaves), PAGES) == dict.fromkeys(PAGES, 200)

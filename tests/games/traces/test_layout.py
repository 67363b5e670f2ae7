from collections import Counter
from itertools import combinations

import pytest

from engine.trace.snapshot import Player
from games.traces.drawn_nodes import State, drawn_tree
from games.traces.layout import lay_out
from games.traces.panel import DESKTOP, PHONE
from tests.games.traces.made_up_trees import node, random_tree

SEEDS = range(200)
ROUNDING = 1e-6


@pytest.fixture(scope="module", params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def canvas(request):
    return request.param


@pytest.fixture(scope="module")
def layouts(canvas):
    return {seed: lay_out(drawn_tree(random_tree(seed), "Yellow"), canvas) for seed in SEEDS}


def overlap(a, b):
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
    return across > ROUNDING and down > ROUNDING


def full_tree(moves, plies, label=""):
    children = tuple(full_tree(moves, plies - 1, str(move)) for move in range(moves) if plies)
    return node(label, -12, Player.MAX, children=children)


def test_no_two_labels_overlap(layouts):
    for seed, layout in layouts.items():
        assert not any(overlap(a, b) for a, b in combinations(layout.places, 2)), seed


def test_every_label_is_inside_the_frame(layouts, canvas):
    for seed, layout in layouts.items():
        assert canvas.width <= layout.canvas.width <= 1.15 * canvas.width, seed
        for place in layout.places:
            assert 0 <= place.x <= layout.canvas.width - place.width, seed
            assert 0 <= place.y <= canvas.height - place.height, seed


def test_a_child_is_below_its_parent(layouts):
    for seed, layout in layouts.items():
        _, *places = layout.places
        assert all(place.y >= place.parent.y + place.parent.height for place in places), seed


def test_every_move_of_a_card_is_drawn_or_counted(layouts):
    for seed, layout in layouts.items():
        places, shown = layout.places, Counter()
        for place in places[1:]:
            label = place.branch.label
            shown[id(place.parent)] += int(label.split()[0]) if label.startswith("+") else 1
        for card in (place for place in places if place.is_card):
            assert shown[id(card)] == len(card.branch.children) + card.branch.omitted, seed


def test_the_best_move_is_always_drawn(layouts):
    for seed, layout in layouts.items():
        root, *places = layout.places
        drawn = [place.branch for place in places if place.parent is root]
        best = [child for child in root.branch.children if child.state is State.BEST]
        assert all(child in drawn for child in best), seed


def test_the_move_that_caused_a_cutoff_is_drawn_however_late_it_came(canvas):
    replies = tuple(node(f"r{number}", 50 - number) for number in range(30))
    cut = node("m", 21, children=replies, skipped=("x", "y"))
    places = lay_out(drawn_tree(node("", 40, Player.MAX, children=(cut,)), "MAX"), canvas).places
    assert "r29" in [place.branch.label for place in places]


def test_two_plies_of_seven_moves_are_drawn_whole_on_a_desktop():
    places = lay_out(drawn_tree(full_tree(7, 2), "Yellow"), DESKTOP).places
    assert len(places) == 1 + 7 + 49


def test_a_narrow_tree_fans_out_as_in_a_textbook():
    places = lay_out(drawn_tree(full_tree(3, 2), "MAX"), DESKTOP).places
    assert list(Counter(place.y for place in places if place.is_card).values()) == [1, 3, 9]


def test_a_label_too_long_to_draw_is_whole_in_its_tooltip(canvas):
    move = "24/20* 24/20 13/9* 13/9"
    _, place = lay_out(drawn_tree(node("", 1, children=(node(move, 1),)), "MAX"), canvas).places
    assert place.branch.label.endswith("…")
    assert move in place.branch.tip

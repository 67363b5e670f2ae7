import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, new_game, search
from tests.engine.reference import tree_game, trees


def read(text):
    return new_game("tree", text).text()


@pytest.mark.parametrize(
    "text",
    [
        "((3 -12) (2.5 4))",
        "[[3,−12,],[2.5,4,],]",
        "\ufeff [ [+3 , – 12]\r\n\t[5/2 ,\u00a04.0] ]\n",
        "MAX: [[3; —12]; [2½; 0.4e1]]",
        "max(min(3,-12), MIN(2.5,4))",
        "［［３，－１２］，［２．５，４］］",
    ],
)
def test_a_tree_is_read_as_people_type_it(text):
    assert read(text) == "[[3,-12],[2.5,4]]"


@pytest.mark.parametrize("text", ["min [1,2]", "MIN[1,2]", "Min: (1 2)", "min\n[1,2]"])
def test_min_may_be_at_the_root(text):
    assert read(text) == "min [1,2]"


@pytest.mark.parametrize("word", ["inf", "INF", "Infinity", "∞", "+∞", r"\infty"])
def test_infinity_has_many_spellings(word):
    assert read(f"[{word}, -{word.lstrip('+')}]") == "[inf,-inf]"


@pytest.mark.parametrize("quarter", ["0.25", ".25", "1/4", "1 / 4", "25%", "25 %", "¼", "0,25"])
def test_a_probability_may_be_written_in_any_usual_way(quarter):
    position = new_game("tree", f"{{{quarter}: 1, 3/4: 2}}")
    assert (position.chances(), position.legal_moves()) == ([("0", 0.25), ("1", 0.75)], [])


def test_a_chance_node_takes_no_turn():
    assert new_game("tree", "[{1: [2,4]}]").play("0").play("0").text() == "min [2,4]"


def test_names_and_estimates_are_kept():
    position = new_game("tree", 'A [B[3,12], C = 4 [2,9], info:7, "<b> & co"[1], =2[5]]')
    assert position.text() == 'A[B[3,12],C=4[2,9],info=7,"<b> & co"[1],=2[5]]'
    assert [position.label(m) for m in position.legal_moves()] == [
        "B",
        "C",
        "info",
        "<b> & co",
        "4",
    ]
    assert position.read_move("c") == "1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1, column 1: expected a number or a subtree"),
        ("[[3,12],\n [2,x]]", "line 2, column 5: .* found 'x'"),
        ("[[3,12],[2,4]", "column 1: this '\\[' is never closed"),
        ("[3,12)", "column 6: expected '\\]'"),
        ("[3]]", "column 4: the tree has ended"),
        ("[3,,4]", "column 4"),
        ("[3,[]]", "column 4: a node needs at least one child"),
        ("[1.2.3]", "found '1.2.3'"),
        ("[1-3]", "found '1-3'"),
        ("[nan]", "found 'nan'"),
        ("[1e999]", "too large"),
        ("[1/0]", "divides by zero"),
        ("[1,000, 2]", "thousands"),
        ("[2,5; 3,5]", "the number 2.5, or the leaves 2 and 5"),
        ("[2, 5; 3, 5]", "mixed"),
        ("{0.5: 1, 0.4: 2}", "sum to 0.9"),
        ("{1.5: 1, -0.5: 2}", "from 0 to 1"),
        ("{1, 2}", "expected ':'"),
        ("max[max[1]]", "levels alternate"),
    ],
)
def test_a_typo_is_pointed_at(text, message):
    with pytest.raises(InvalidInput, match=message):
        new_game("tree", text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("[" * 201 + "1" + "]" * 201, "200 levels"),
        ("[" + "1," * 100_000 + "]", "100,000 nodes"),
        ("[1" + " " * 1_000_000 + "]", "1 MB"),
    ],
    ids=["levels", "nodes", "size"],
)
def test_a_tree_past_a_limit_is_refused(text, limit):
    with pytest.raises(InvalidInput, match=limit):
        new_game("tree", text)


@pytest.mark.parametrize(
    ("text", "nodes"),
    [("[" * 200 + "1" + "]" * 200, 201), ("[" + "1," * 99_999 + "]", 100_000)],
    ids=["deepest", "widest"],
)
def test_a_tree_at_a_limit_is_searched_and_traced_whole(text, nodes):
    result = search(new_game("tree", text), trace=True)
    assert (result.score, result.nodes, len(result.trace.visited)) == (1, nodes, nodes)
    assert result.trace.root.nodes == nodes


@given(trees, st.booleans())
def test_a_subtree_keeps_its_values_and_its_player(tree, max_first):
    position = tree_game(tree, max_first).play("0")
    assert position.text() == tree_game(tree[0], not max_first).text()
    assert position.outcome() == (None if isinstance(tree[0], list) else tree[0])


@given(st.text(alphabet='[](){},;:="/%.- 0125eAminf∞½\n', max_size=14))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        position = new_game("tree", text)
    except InvalidInput as error:
        assert "column" in str(error)  # noqa: PT017
    else:
        assert read(position.text()) == position.text()
        assert not math.isnan(position.outcome() or 0)


def test_no_average_of_the_largest_numbers_overflows_to_meet_the_opposite_infinity():
    tree = "{1/2: {0.5000004: N, 0.5000004: N}, 1/2: -inf}"
    assert search(new_game("tree", tree.replace("N", "1e308"))).score == -math.inf
    with pytest.raises(InvalidInput, match="too large"):
        new_game("tree", tree.replace("N", "1.7976931348623157e308"))


def test_a_node_that_lacks_an_estimate_is_called_by_the_name_that_is_drawn():
    with pytest.raises(InvalidInput, match="stops at B2, which has no estimate"):
        search(new_game("tree", "[1, [2, [3]]]"), depth=2)

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import new_game, search
from engine.trace.branches import Branch
from engine.trace.steps import Phase, Step

subtrees = st.recursive(st.integers(-4, 4), lambda below: st.lists(below, min_size=1, max_size=3))
trees = st.lists(subtrees, min_size=1, max_size=4)


def steps_of(position, **settings):
    trace = search(position, trace=True, **settings).trace
    first = Step(Branch(trace.reader, trace.root_visit, {}))
    return [first, *first.onwards()]


def textbook(tree, strict, log, is_max=True, alpha=-math.inf, beta=math.inf):
    """Alpha-beta as the course prints it, noting its variables after each line that acts."""
    log.append(("enter", alpha, beta))
    if not isinstance(tree, list):
        return tree
    value = -math.inf if is_max else math.inf
    for child in tree:
        value = (max if is_max else min)(
            value, textbook(child, strict, log, not is_max, alpha, beta)
        )
        log.append(("backup", alpha, beta, value))
        margin = value - beta if is_max else alpha - value
        if margin > 0 or (margin == 0 and not strict):
            log.append(("cut", alpha, beta, value))
            return value
        window = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        if window != (alpha, beta):
            alpha, beta = window
            log.append(("window", alpha, beta, value))
    log.append(("leave", alpha, beta, value))
    return value


def noted(step):
    window = [edge.value for edge in step.window(step.node)]
    if step.phase is Phase.ENTER:
        return "enter", *window
    kind = "cut" if step.is_cutoff else step.phase.name.lower()
    return kind, *window, step.node.sign * step.tally(step.node).value


@given(trees, st.booleans())
def test_the_steps_are_those_of_the_textbook_with_its_variables(tree, strict):
    log = []
    textbook(tree, strict, log)
    steps = steps_of(new_game("tree", str(tree)), algorithm="alphabeta", strict=strict)
    assert [noted(step) for step in steps] == log


@pytest.mark.parametrize(
    ("game", "text", "settings"),
    [
        ("tree", None, {"algorithm": "minimax"}),
        ("chess", "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w - - 2 3", {"nodes": 3000}),
        ("backgammon", "4HPwATDgc/ABMA 31", {"depth": 2, "techniques": ["star"]}),
        ("connect4", None, {"algorithm": "mcts", "nodes": 2000}),
    ],
)
def test_stepping_back_undoes_stepping_forward(game, text, settings):
    steps = steps_of(new_game(game, text), **settings)
    assert steps[-1] == Step.last_of(steps[0].branch)
    assert list(steps[-1].onwards(backwards=True)) == steps[-2::-1]
    assert [s.branch for s in steps if s.phase is Phase.ENTER] == list(steps[0].branch.walk())

"""All that the site may do with a position, once the engine has accepted it."""

import json
import math
from dataclasses import replace
from itertools import islice

from engine import Limit, evaluate, new_game, perft, search, solve
from engine.analysis import Analyst
from engine.catalogue import game_of
from engine.rules import entry
from engine.trace.branches import Branch
from engine.trace.snapshot import Snapshot
from engine.trace.steps import Step
from tests.fuzz import requests

WIDE = 100  # With more moves than this, what takes time for each of them is left out.


def options(position):
    return position.legal_moves() or [outcome for outcome, _ in position.chances()]


def played_on(case, position, plies):
    """Past any draw that could be claimed."""
    for _ in range(plies):
        position = position.resumed()
        if not (moves := options(position)):
            break
        position = position.play(case.choice(moves))
    return position


def work_out(case, position):
    described(case, position)
    evaluated(case, position)
    searched(case, position, requests.settings(case, position))
    if game_of(position).guide:
        solved(case, position)
    if len(moves := options(position)) < WIDE:
        case.call(perft, position, 200 if position.game == "tree" else case.randint(0, 2))
        if moves and game_of(position).playable and not position.at_chance and case.chance(0.05):
            case.call(Analyst().review, position, case.choice(moves))


def described(case, position):
    text, moves = position.text(), options(position)
    assert new_game(position.game, text).text() == text
    case.reached(f"most moves in {position.game}", len(moves))
    position.outcome(), position.ending(), position.pieces()
    if moves and not position.at_chance:
        move = case.choice(moves)
        label, route = position.label(move), position.route(move)
        if game_of(position).playable:
            assert position.read_move(label) == move, (text, move, label)
            if position.game == "backgammon" and len(moves) < WIDE:
                steps = list(map(entry.Step, route[::2], route[1::2]))
                position.entry(steps[: case.randint(0, len(steps))])


def evaluated(case, position):
    kind = "handwritten" if case.chance(0.5) else None
    weights = requests.weights(case, position, kind)
    assert not math.isnan(case.call(evaluate, position, weights, evaluation=kind).score)


def searched(case, position, settings, trace=None):
    trace = case.choice((False, 1, 30, 300)) if trace is None else trace
    result = case.offer(search, position, settings, trace=trace)
    if result is None:
        return
    read_result(case, position, result)
    if trace and settings.algorithm != "mcts" and case.chance(0.2):
        under = case.randint(1, result.nodes + 1)
        again = case.call(search, position, settings, trace=1, under=under)
        assert (again.nodes, again.move) == (result.nodes, result.move)
        read_result(case, position, again)


def solved(case, position):
    result = case.call(solve, position, book=case.chance(0.5), trace=50)
    if result.limit is Limit.END:
        read_result(case, position, result)
    else:  # A proof that is cut short may have no move to offer.
        read_trace(case, result.trace)


def read_result(case, position, result):
    moves = position.legal_moves()
    assert result.move in moves if moves else result.move is None
    assert not math.isnan(result.score) or result.limit is Limit.NODES
    if result.trace and len(moves) < 10 * WIDE:
        read_trace(case, result.trace)


def read_trace(case, trace):
    case.reached("most plies searched", len(trace.plies))
    stored = json.dumps(trace.snapshot().as_json(), allow_nan=False)
    Snapshot.from_json(json.loads(stored))
    if trace.unfinished:
        replace(trace, running=True).snapshot()  # As a watcher would have seen it.
    assert bool(trace.visited) == bool(trace.root)
    if trace.root_visit and not trace.under:
        for step in islice(Step(Branch(trace.reader, trace.root_visit, {})).onwards(), 20):
            step.tally(step.branch), step.window(step.branch), step.node.note

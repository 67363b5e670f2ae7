import random
from array import array
from dataclasses import replace

import pytest

from engine import InvalidInput, Settings, evaluate, new_game, search
from engine.catalogue import GAMES, SOUND
from engine.evaluation.patterns.checkers import CheckersPatternEvaluator
from engine.evaluation.patterns.checkers_layout import LAYOUT
from engine.evaluation.patterns.layout import LARGEST_ENTRY
from engine.evaluation.patterns.tables import PatternTables
from engine.knowledge import files
from engine.knowledge.trained import CHECKERS_PATTERNS
from engine.learning.match import with_equal_techniques
from engine.learning.samuel.plan import Plan
from engine.rules.checkers.squares import SQUARE_NUMBERS
from engine.signature import digest, sample_positions
from tests.engine.checkers_reference import board_of, crowded_positions, steps
from tests.engine.reference import random_game

GAME = GAMES["checkers"]
NAMED = [feature.name for feature in GAME.tuned.features]
PLAYED = [position for seed in range(6) for position in random_game("checkers", seed)]
POSITIONS = [each for each in (*PLAYED, *crowded_positions(200)) if each.outcome() is None]


def free_squares(board, side, rival):
    mine, theirs = ({step[1] for step in steps(board, each)} for each in (side, rival))
    return min(len(mine - {(x, y) for x, y in theirs if 0 < x < 7 and 0 < y < 7}), 15)


def band(lead, most):
    return int(max(-most, min(most, lead))) + most


def slow_codes(position, named):
    me, rival = "bw"[position.turn], "wb"[position.turn]
    digit_of = {me: 1, rival: 2, me.upper(): 3, rival.upper(): 4}
    digits = [0] * 32
    for name, piece in position.pieces().items():
        number = SQUARE_NUMBERS[name]
        digits[32 - number if position.turn else number - 1] = digit_of[piece]
    codes = [
        sum(
            digits[square] * family.base**place
            for place, square in enumerate(pattern)
            if digits[square] < family.base
        )
        for family in LAYOUT.families
        for pattern in family.patterns
    ]
    men, their_men, kings, their_kings = map(digits.count, (1, 2, 3, 4))
    board, lead = board_of(position.pieces()), band(men + kings - their_men - their_kings, 2)
    mobility = free_squares(board, me, rival) * 16 + free_squares(board, rival, me)
    opposition = sum(bool(digit) for square, digit in enumerate(digits) if square // 4 % 2 == 0) % 2
    crowned = min(kings, 2) * 3 + min(their_kings, 2)
    return [
        *codes,
        (men * 6 + min(kings, 5)) * 78 + their_men * 6 + min(their_kings, 5),
        mobility * 2 + bool(named["threat"].value),
        (band(named["advancement"].value, 24) * 5 + lead) * 2 + opposition,
        (band(named["runaway_men"].value, 2) * 5 + lead) * 9 + crowned,
    ]


def test_each_term_is_the_sum_of_the_entries_that_its_places_name():
    content = random.Random(0).randbytes(2 * LAYOUT.phases * LAYOUT.phase_size)
    evaluator, entries = CheckersPatternEvaluator(), array("h", content)
    evaluator.tables = PatternTables(LAYOUT, content)
    for position in POSITIONS:
        terms = evaluator.explain(position).terms
        phase = min((24 - len(position.pieces())) // 4, 4)
        places = zip(LAYOUT.place_starts, slow_codes(position, terms), strict=True)
        for family in LAYOUT.families:
            own = [next(places) for _ in range(family.places)]
            assert all(code < family.size for _, code in own)
            read = [entries[phase * LAYOUT.phase_size + start + code] for start, code in own]
            assert terms[family.name].value == sum(read)


def test_no_position_can_read_entries_that_sum_past_the_limit_on_features():
    entries = array("h", files.read(CHECKERS_PATTERNS))
    assert max(max(entries), -min(entries)) <= LARGEST_ENTRY < 45_000 / len(LAYOUT.place_starts)


@pytest.mark.parametrize("evaluation", [None, "trained", "tuned"])
def test_weights_for_the_named_features_go_without_the_tables(evaluation):
    for position in POSITIONS[::20]:
        tuned = evaluate(position, evaluation="tuned")
        weighed = evaluate(position, {"centre": 50}, evaluation=evaluation)
        centre = tuned.terms["centre"]
        assert list(weighed.terms) == NAMED
        assert weighed.score == tuned.score + centre.value * (50 - centre.weight)


@pytest.mark.parametrize("mobility", [0, 7])
def test_weights_that_name_a_table_keep_the_tables(mobility):
    for position in POSITIONS[::20]:
        whole = evaluate(position)
        weighed = evaluate(position, {"man_patterns": 0, "undenied_mobility": mobility})
        change = mobility * whole.terms["undenied_mobility"].value
        assert weighed.score == whole.score - whole.terms["man_patterns"].value + change


def test_only_checkers_has_a_tuned_evaluation_and_it_has_no_tables():
    with pytest.raises(InvalidInput, match="othello has no tuned evaluation"):
        evaluate(new_game("othello"), evaluation="tuned")
    with pytest.raises(InvalidInput, match="'man_patterns' is not a feature"):
        evaluate(new_game("checkers"), {"man_patterns": 2}, evaluation="tuned")


def test_the_tuned_evaluation_keeps_its_signature():
    techniques = [*SOUND, "quiescence", "reductions", "futility", "endgames"]
    settings = Settings(nodes=60_000, techniques=techniques, evaluation="tuned")
    results = [search(position, settings, trace=16) for position in sample_positions(GAME)]
    assert digest(results) == "3236a30b4635"


def test_only_the_top_level_has_the_tables_and_the_learner_has_none():
    kinds = [GAME.evaluator_of(level.settings) for level in GAME.levels]
    assert kinds == [GAME.tuned] * 4 + [GAME.evaluator]
    assert list(Plan.of("checkers").features) == NAMED


def test_a_match_of_weights_leaves_the_tables_out_on_both_sides_unless_one_asks_for_them():
    own = Settings(depth=2)
    weighed = replace(own, weights={"centre": 1})
    for other, kind in ((own, GAME.tuned), (replace(own, evaluation="trained"), GAME.evaluator)):
        sides = with_equal_techniques(GAME, weighed, other)
        assert [GAME.evaluator_of(side) for side in sides] == [GAME.tuned, kind]

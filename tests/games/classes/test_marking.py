"""A student is simulated by the textbook's search, written here afresh, with one slip put in."""

import math
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.trace.snapshot import Player
from games.classes.marking import graded
from games.lab.practice.answers import Answers
from games.lab.practice.exercise import Convention, Exercise, Kind, Part, Size, Slot
from games.lab.practice.generator import variant
from games.lab.practice.keys import key_of
from games.lab.trees.typed_tree import TypedTree
from tests.games.lab.practice.right_answers import right_answers

SEARCHED = [kind for kind in Kind if kind not in (Kind.MAXN, Kind.UNKNOWN, Kind.MCTS)]
SEEDED = settings(derandomize=True, max_examples=12, deadline=None)


def keys(kind):
    def drawn(size, seed, strict, fail_hard, order):
        exercise = variant(kind, size, seed, Random(seed))
        return key_of(exercise.under(Convention(strict, fail_hard), order))

    orders = st.sampled_from(["", "reversed", "best", "worst"])
    return st.builds(
        drawn, st.sampled_from(Size), st.integers(1, 10**6), st.booleans(), st.booleans(), orders
    )


class Student:
    """Errs by `error` in the slot `slip`: for a cut, by deciding the other way."""

    def __init__(self, exercise, slip=None, error=0):
        self.exercise, self.tree, self.slip, self.error = exercise, exercise.tree, slip, error
        self.written, self.decisions = {}, []
        self.search((), -math.inf, math.inf)

    def write(self, slot, number):
        if slot == self.slip:
            number = number + self.error if math.isfinite(number) else self.error
        self.written[slot] = str(number)
        return number

    def minimax(self, path):
        node, pick = self.tree.at(path), max if self.tree.player(path) is Player.MAX else min
        return (
            pick(self.minimax((*path, n)) for n in range(len(node.children)))
            if node.children
            else node.value
        )

    def children(self, path):
        found, order = (
            [(*path, n) for n in range(len(self.tree.at(path).children))],
            self.exercise.order,
        )
        if order in ("best", "worst"):
            falls = (self.tree.player(path) is Player.MAX) == (order == "best")
            return sorted(
                found, key=lambda child: -self.minimax(child) if falls else self.minimax(child)
            )
        return found[::-1] if order else found

    def stops(self, child, rest, is_due):
        if self.exercise.prunes and len(child) > 1:
            self.decisions.append(Slot(child, Part.CUT))
            if is_due != (self.slip == Slot(child, Part.CUT)):
                self.written |= {Slot(one, Part.CUT): "on" for one in rest}
                return True
        return False

    def search(self, path, alpha, beta):
        if not self.tree.at(path).children:
            return Fraction(self.tree.at(path).value)
        if self.exercise.asks_windows:
            alpha, beta = (
                self.write(Slot(path, Part.ALPHA), alpha),
                self.write(Slot(path, Part.BETA), beta),
            )
        is_chance = self.tree.player(path) is Player.CHANCE
        value = (self.average if is_chance else self.choose)(path, alpha, beta)
        if self.exercise.convention.fail_hard:
            value = max(alpha, min(beta, value))
        return self.write(Slot(path, Part.VALUE), value)

    def choose(self, path, alpha, beta):
        is_max, values, children = self.tree.player(path) is Player.MAX, [], self.children(path)
        for number, child in enumerate(children):
            if values:
                lead = max(values) - beta if is_max else alpha - min(values)
                if self.stops(
                    child,
                    children[number:],
                    lead > 0 if self.exercise.convention.strict else lead >= 0,
                ):
                    break
            window = (max([alpha, *values]), beta) if is_max else (alpha, min([beta, *values]))
            values.append(self.search(child, *window))
        return max(values) if is_max else min(values)

    def average(self, path, alpha, beta):
        (low, high), children = self.exercise.value_range or (-(10**9), 10**9), self.children(path)
        total, rest = Fraction(0), Fraction(1)
        for number, child in enumerate(children):
            is_below, is_above = total + rest * high <= alpha, total + rest * low >= beta
            if number and self.stops(child, children[number:], is_below or is_above):
                return total + rest * (low if is_above else high)
            chance = Fraction(self.tree.at(child).probability).limit_denominator(100)
            rest -= chance
            total += chance * self.search(
                child, (alpha - total - rest * high) / chance, (beta - total - rest * low) / chance
            )
        return total


@pytest.mark.parametrize("kind", Kind)
@SEEDED
@given(data=st.data())
def test_a_right_answer_gets_full_marks_and_a_blank_one_none(kind, data):
    key = data.draw(keys(kind))
    assert key.slips(right_answers(key)) == []
    assert (graded(key, right_answers(key)).mark, graded(key, Answers({})).mark) == (1, 0)


@pytest.mark.parametrize("kind", SEARCHED)
@SEEDED
@given(data=st.data(), error=st.sampled_from([-20, -3, -1, 1, 2, 20]))
def test_one_slip_that_is_carried_through_rightly_costs_only_that_slip(kind, data, error):
    key = data.draw(keys(kind))
    faultless = Student(key.exercise)
    assert graded(key, Answers(faultless.written)).mark == 1
    numbers = [slot for slot in faultless.written if slot.part is not Part.CUT]
    for slip in numbers + faultless.decisions:
        grade = graded(key, Answers(Student(key.exercise, slip, error).written))
        assert (grade.slips, grade.mark) == ([slip], 1 - 1 / len(key.points))
        assert grade.mistake
        assert len(grade.explanations) == 1


@pytest.mark.parametrize("kind", [*SEARCHED, Kind.MAXN, Kind.MCTS])
@SEEDED
@given(data=st.data())
def test_a_slip_of_the_pen_that_is_not_carried_costs_one_step_and_a_second_another(kind, data):
    key = data.draw(keys(kind))
    written = dict(right_answers(key).written)
    first, *_, last = [
        slot for slot in key.points if slot.part in (Part.VALUE, Part.UCB, Part.COUNTS)
    ]
    for count, (slot, number) in enumerate([(first, "-77"), (last, "88")], 1):
        players = key.exercise.tree.players if kind is Kind.MAXN else 1
        written[slot] = f"{number}/99" if slot.part is Part.COUNTS else " ".join([number] * players)
        assert graded(key, Answers(written)).slips == [first, last][:count]


@SEEDED
@given(keys(Kind.MAXN), st.randoms(use_true_random=False))
def test_utilities_that_are_carried_up_cost_one_slip(key, random):
    tree, slip, written = key.exercise.tree, random.choice(key.steps), {}

    def back_up(path):
        if not tree.at(path).children:
            return tree.at(path).utilities
        below = [back_up((*path, n)) for n in range(len(tree.at(path).children))]
        best = (
            (50,) * tree.players
            if path == slip.path
            else max(below, key=lambda one: one[tree.turn(path)])
        )
        written[Slot(path, Part.VALUE)] = str(best)
        return best

    back_up(())
    assert graded(key, Answers(written)).slips == [slip]


@SEEDED
@given(keys(Kind.MCTS), st.integers(0, 5))
def test_a_wrong_ucb_that_sends_selection_another_way_costs_one_slip(key, choice):
    tree, nodes, written, path = key.exercise.tree, key.nodes, {}, ()
    children = key.drawn_children(())
    slip = Slot(children[choice % len(children)], Part.UCB)
    while True:
        total, visits = nodes[path].before.total, nodes[path].before.visits
        written[Slot(path, Part.COUNTS)] = f"{total + key.playout.result}/{visits + 1}"
        children = [(*path, n) for n in range(len(tree.at(path).children))]
        if not children or not all(child in nodes for child in children):
            break
        figures = {}
        for child in children:
            mean = nodes[child].before.total / nodes[child].before.visits
            bonus = math.sqrt(2 * math.log(visits) / nodes[child].before.visits)
            figures[child] = round(
                (-mean if len(path) % 2 else mean) + bonus + 9 * (child == slip.path), 2
            )
            written[Slot(child, Part.UCB)] = str(figures[child])
        path = max(figures, key=figures.get)
        written[Slot(path, Part.SELECTED)] = "on"
    assert graded(key, Answers(written)).slips == [slip]


def test_a_misplaced_boundary_costs_one_slip_in_all_the_answers_that_have_it():
    key = key_of(Exercise(TypedTree.read("[B[3,5], C[x,9]]"), Kind.UNKNOWN))
    assert [key.answer(slot) for slot in key.steps] == ["x ≤ 3", "x ≤ 3", "x > 3"]
    for texts, slips in (("x<3 x<3 x>=3", 1), ("x<=5 x<=5 x>5", 1), ("x<=5 x<=4 x>3", 2)):
        assert (
            len(graded(key, Answers(dict(zip(key.steps, texts.split(), strict=True)))).slips)
            == slips
        )


def test_cutting_what_no_bound_could_justify_forfeits_the_steps_below():
    key = key_of(Exercise(TypedTree.read("[B[3,12,8], C[2,4,6], D[14,5,2]]"), Kind.CUTS))
    lazy = {Slot((0,), Part.VALUE): "3", Slot((), Part.VALUE): "3"}
    lazy |= {Slot((n,), Part.CUT): "on" for n in (1, 2)}
    assert graded(key, Answers(lazy)).mark == pytest.approx(2 / 5)


def test_another_convention_throughout_is_one_slip():
    exercise = variant(Kind.ALPHABETA, Size.LARGE, 1, Random(1))
    theirs = key_of(exercise.under(Convention(negamax=True), ""))
    grade = graded(key_of(exercise), right_answers(theirs))
    assert (len(grade.slips), grade.mistake) == (1, "convention")


@pytest.mark.parametrize("kind", Kind)
@SEEDED
@given(data=st.data(), random=st.randoms(use_true_random=False))
def test_any_answers_at_all_get_a_mark_and_explanations(kind, data, random):
    key = data.draw(keys(kind))
    texts = ["3", "-inf", "inf", "<=2", "1/2", "0/0", "1 2", "1 2 3", "x<4", "never", "?", "1e308"]
    grade = graded(
        key, Answers({slot: random.choice(texts) for slot in key.slots if random.random() < 0.4})
    )
    assert 0 <= grade.mark < 1
    assert len(grade.explanations) == len(grade.slips)

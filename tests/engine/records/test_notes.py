import io
from random import Random

import chess.pgn
import pytest

from engine import InvalidInput, new_game
from engine.records import Note, Record, Variation, write_games
from engine.records.notes import MAX_NESTING, check_notes, united
from engine.records.record import positions_of
from tests.engine.records.test_reader import BEFORE_A_PASS, only
from tests.random_games import KINDS, random_position

ANNOTATED = "1. e4 $14 e5 (1... c5 {sharp} 2. Nf3 (2. c3!? d5) ({Or} 2. Nc3 +=) 2... d6) 2. Nf3 +-"


def random_line(dice, fork, depth):
    positions = [fork]
    for _ in range(dice.randint(1, 70 if depth == 3 else 4)):
        if moves := positions[-1].legal_moves():
            positions.append(positions[-1].play(dice.choice(moves)))
    notes = [Note(0, "Before (all) 1-0.")] * (dice.random() < 0.3)
    for ply in range(1, len(positions)):
        if dice.random() < 0.4:
            count = dice.randint(0, 2) if depth else 0
            lines = tuple(random_line(dice, positions[ply - 1], depth - 1) for _ in range(count))
            text, glyph = dice.choice(["", "A (b"]), dice.choice(["", "??", "!?"])
            notes.append(Note(ply, text, glyph, (dice.choice([7, 14, 18, 200]),), lines))
    return Variation(positions[-1].history[len(fork.history) :], tuple(notes))


def random_annotated(kind, seed):
    start = new_game(kind, random_position(kind, seed, seed % 3).text())
    line = random_line(Random(seed), start, 3)
    return Record(kind, start.text(), line.moves, notes=line.notes)


def test_marks_variations_and_their_comments_are_read_as_such():
    alapin = Variation(("c2c3", "d7d5"), (Note(1, glyph="!?"),))
    closed = Variation(("b1c3",), (Note(0, "Or"), Note(1, nags=(14,))))
    sicilian = Variation(
        ("c7c5", "g1f3", "d7d6"), (Note(1, "sharp"), Note(2, variations=(alapin, closed)))
    )
    assert only(ANNOTATED).notes == (
        Note(1, nags=(14,)),
        Note(2, variations=(sicilian,)),
        Note(3, nags=(18,)),
    )
    assert " ".join(write_games([only(ANNOTATED)]).split()).endswith(
        "1. e4 $14 e5 (1... c5 {sharp} 2. Nf3 (2. c3 $5 d5) ({Or} 2. Nc3 $14) 2... d6) 2. Nf3 $18 *"
    )


@pytest.mark.parametrize(
    ("written", "marks"),
    [
        ("e4 ±", (16,)),
        ("e4±", (16,)),
        ("e4!+-", (1, 18)),
        ("e4 +–", (18,)),
        ("e4 -/+", (17,)),
        ("e4⩲", (14,)),
        ("e4 =+", (15,)),
        ("e4=", (10,)),
        ("e4 =/∞", (44,)),
        ("e4 ?! N ∞", (6, 146, 13)),
        ("e4!$1$5", (1, 5)),
        ("e4 $255", (255,)),
    ],
)
def test_a_symbol_is_read_as_its_number_in_the_pgn_standard(written, marks):
    record = only(f"1. {written} e5")
    assert (record.moves, record.notes[0].marks) == (("e2e4", "e7e5"), marks)
    assert only(write_games([record])) == record


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"backgammon"}))
def test_any_tree_of_variations_comes_back_whole(kind):
    for seed in range(12):
        record = random_annotated(kind, seed)
        back = only(write_games([record]))
        assert (back.moves, back.notes) == (record.moves, record.notes)
        check_notes(back.notes, back.positions())
        assert united(united(back.notes) * 2) == united(back.notes)


def test_python_chess_finds_the_same_tree_and_we_read_what_it_writes():
    def compare(node, line):
        notes = {note.ply: note for note in line.notes}
        for ply, move in enumerate(line.moves, 1):
            note = notes.get(ply, Note(ply))
            said = " ".join(node.comments)
            assert (node.move.uci(), said, node.nags) == (move, note.text, set(note.marks))
            if node.is_main_variation():
                for other, ours in zip(node.parent.variations[1:], beside(note), strict=True):
                    compare(other, ours)
            node = node.next()

    def beside(note):  # A variation on a variation's first move is one more of the same move.
        for each in note.variations:
            yield each
            yield from (inner for said in each.notes if said.ply == 1 for inner in beside(said))

    for seed in range(6):
        record = random_annotated("chess", seed)
        game = chess.pgn.read_game(io.StringIO(write_games([record])))
        compare(game.next(), record)
        again = chess.pgn.read_game(io.StringIO(write_games([only(str(game))])))
        assert (game.errors, str(again)) == ([], str(game))


@pytest.mark.parametrize("aside", ["(Tal, 1960)", "(1... -- 2. Qh5)", "(1... Ke5)", "(=)", "()"])
def test_brackets_that_hold_no_playable_moves_are_kept_as_a_comment(aside):
    assert only(f"1. e4 e5 {aside} 2. Nf3").notes == (Note(2, aside),)
    [note] = only(f"1. e4 e5 (1... c5 {aside}) 2. Nf3").notes
    assert note.variations == (Variation(("c7c5",), (Note(1, aside),)),)


def test_variations_nested_past_the_limit_are_kept_as_a_comment():
    record = only("1. e4 " + "(1. d4 " * 2000 + ")" * 2000)
    [note] = record.notes
    for _ in range(MAX_NESTING):
        [note] = note.variations[0].notes
    assert note.text.count("d4") == 2000 - MAX_NESTING
    assert only(write_games([record])) == record


def test_a_variation_after_an_unwritten_pass_replaces_the_move_and_not_the_pass():
    after_pass = only(BEFORE_A_PASS + "pass").positions()[-1]
    played, other, *_ = after_pass.legal_moves()
    record = only(f"{BEFORE_A_PASS}{played} ({other})")
    assert record.notes == (Note(18, variations=(Variation((other,)),)),)
    assert only(write_games([record])) == record


@pytest.mark.parametrize(
    "note",
    [
        Note(3),
        Note(1, glyph="+-"),
        Note(1, nags=(256,)),
        Note(0, variations=(Variation(("d2d4",)),)),
        Note(1, variations=(Variation(()),)),
        Note(1, variations=(Variation(("d7d5",)),)),
        Note(1, variations=(Variation(("d4",)),)),
        Note(1, variations=(Variation(("d2d4",), (Note(2, "Past its end"),)),)),
    ],
)
def test_a_note_that_no_file_could_give_is_refused(note):
    with pytest.raises(InvalidInput):
        check_notes([note], positions_of(new_game("chess"), ["e2e4", "e7e5"]))

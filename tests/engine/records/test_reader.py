import gzip
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, new_game
from engine.records import MAX_BYTES, Note, Variation, decode, read_games

PGN = """[Event "Café night"]
[White "Müller, Zoë"]
[Black "Bob"]
[Result "1-0"]

1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6
4. O-O Nxe4 1-0
"""
CASTLED = ("e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "g8f6", "e1g1", "f6e4")
PDN = '[Black "Ann"]\n[White "Bob"]\n[Result "0-1"]\n1. 11-15 22-18 2. 15x22 25x18 0-1\n'
BEFORE_A_PASS = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8"
MAT = """ 3 point match

 Game 1
 Ann : 0                        Bob Smith : 0
  1)                             31: 8/5 6/5
  2) 64: 24/18 13/9              61: 13/7* 8/7
  3) 66:                          Doubles => 2
  4)  Takes                      21: 13/10
  5) 41: 25/21 9/8                Wins 4 points

 Game 2
 Ann : 0                        Bob Smith : 4
  1) 52: 13/8 13/11              65: 24/13
  2)  Doubles => 2                Drops
      Wins 1 point
"""
SAMPLES = [PGN, PDN, MAT, "f5d6c3\nf5f6e6f4\n", "4453\n123\n", "b2 a1 c3\nb2 a2\n"]


def games(text):
    reading = read_games(text)
    assert not reading.refusals, str(reading.refusals[0])
    return reading.records


def only(text):
    [record] = games(text)
    return record


def refusal(text):
    [refused] = read_games(text).refusals
    return str(refused)


def played(records):
    return [(record.game, record.moves, record.outcome) for record in records]


@pytest.mark.parametrize(
    ("text", "game", "moves"),
    [
        (PGN, "chess", " ".join(CASTLED)),
        ("1. c4 c5", "chess", "c2c4 c7c5"),
        ("e4 e5\nNf3 Nc6", "chess", "e2e4 e7e5 g1f3 b8c6"),
        ("1. c4 e3 2. f6", "othello", "c4 e3 f6"),
        ("c4c5", "othello", "c4 c5"),
        ("F5 D6 C3 33-31", "othello", "f5 d6 c3"),
        ("f5d6c3\nd3c4", "othello", "f5 d6 c3 d3 c4"),
        (PDN, "checkers", "11-15 22-18 15x22 25x18"),
        ('[FEN "B:W6,14,16:B1,12"]\n1. 1x17 *', "checkers", "1x10x17"),
        ("4453", "connect4", "4 4 5 3"),
        ("4, 4, 5, 3", "connect4", "4 4 5 3"),
        ("4\n4\n5", "connect4", "4 4 5"),
        ('[White "Ann"]\n[Black "Bob"]\n1. b3 1-0', "chess", "b2b3"),
        ("b2a1c3", "tictactoe", "b2 a1 c3"),
        ("1. B2 A1 2. C3", "tictactoe", "b2 a1 c3"),
    ],
)
def test_the_content_tells_which_game_it_is(text, game, moves):
    record = only(text)
    assert (record.game, " ".join(record.moves)) == (game, moves)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("O-O", "0-0"),
        ("O-O", "o-o!?"),
        ("O-O", "0–0"),
        ("Nf3", "nf3"),
        ("Nf3", "Ng1-f3 $1 +="),
        ("Nf3", "Nf3 {or 0-1, as\n\nthey say}"),
        ("Nf3", "Nf3 { [%clk 0:00:30] } 2..."),
        ("Nf3", "Nf3 (2. f4 exf4 (2... d5 {a ) here}) 0-1) 2. ..."),
        ("Nf3", "Nf3 ; 1/2-1/2 {\n"),
        ("Nf6\n", "Nf6\n\n\n"),
        ("]\n[", "]\n\n["),
        ("\n", " "),
        ("[Event", "{My games}\n[Event"),
    ],
)
def test_pgn_is_read_as_people_have_it(clean, typed):
    assert played(games(PGN.replace(clean, typed))) == [("chess", CASTLED, 1)]


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "  \n").encode(),
        lambda text: f"\n\n{text.rstrip()}".encode(),
    ],
)
def test_a_file_saved_another_way_reads_the_same(sample, resave):
    assert games(decode(resave(sample))) == games(sample)


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_does_not_matter(sample, case):
    assert played(games(case(sample))) == played(games(sample))


@given(st.text(st.characters(categories=["L", "P", "S", "N"]), min_size=1))
def test_utf8_is_never_taken_for_another_encoding(name):
    assert decode(f'[White "{name}"]'.encode()) == f'[White "{name}"]'


def test_names_tags_comments_and_variations_are_kept():
    record = only(PGN.replace("e5", "e5?! {Dull.} (1... c5)").replace("Bob", r"Bob \"the\" \\"))
    assert record.names == ("Müller, Zoë", 'Bob "the" \\')
    assert record.tags == {"Event": "Café night"}
    assert record.notes == (Note(2, "Dull.", "?!", variations=(Variation(("c7c5",)),)),)


def test_a_short_line_among_strings_is_a_game_of_its_own():
    assert [record.moves for record in games("4\n453\n")] == [("4",), ("4", "5", "3")]


def test_a_game_above_a_match_is_not_dropped_silently():
    assert refusal(PGN + MAT).startswith("game 1, line 1")


def test_a_fen_may_end_in_a_stop_and_have_no_moves():
    record = only('[FEN "W:W31,27,19:B17,12,5."]\n0-1')
    assert (record.game, record.start, record.moves) == ("checkers", "W:W19,27,31:B5,12,17", ())


def test_an_unwritten_pass_is_inferred():
    reply = new_game("othello")
    for move in [*re.findall("..", BEFORE_A_PASS), "pass"]:
        reply = reply.play(move)
    move = reply.legal_moves()[0]
    for written in ("", "pass", "PA", "--"):
        assert only(BEFORE_A_PASS + written + move).moves[-3:] == ("f8", "pass", move)


@pytest.mark.parametrize(
    ("text", "plies"),
    [
        ("1. " + "Nf3 Nf6 Ng1 Ng8 " * 4 + "e4 1-0", 17),
        ('[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 99 80"]\n80. Ra2 Kd8 81. Ra3 Kc8 1-0', 4),
        ('[FEN "B:WK32:BK1"]\n' + "1-5 32-28 5-1 28-32 " * 25 + "1-0", 100),
    ],
)
def test_a_game_goes_on_past_a_draw_that_nobody_claimed(text, plies):
    record = only(text)
    assert (len(record.moves), record.outcome) == (plies, 1)
    assert all(position.legal_moves() for position in record.positions()[:-1])


def test_the_board_overrules_the_result_tag():
    record = only("1. f3 e5 2. g4 Qh4# 1-0")
    assert (record.outcome, record.ending) == (-1, "checkmate")


def test_a_match_is_replayed_without_its_cube():
    first, second = games(MAT)
    assert (first.names, first.outcome) == (("Bob Smith", "Ann"), 2)
    assert first.moves[:8] == ("31", "8/5 6/5", "64", "24/18 13/9", "61", "13/7 8/7", "66", "pass")
    assert first.notes == (Note(8, "Bob Smith doubles to 2. Ann takes."),)
    assert (second.names, second.outcome, len(second.moves)) == (("Ann", "Bob Smith"), 1, 4)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PGN.replace("Bc4", "Bh6"), ["Müller, Zoë – Bob", "line 6", "White’s move 3", "Bh6"]),
        ("1. Nf3 a6 2. d3 a5 3. Nd2", ["move 3", "ambiguous", "Nbd2"]),
        ('[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 31"]\n31... Ke5', ["Black’s move 31", "Ke5"]),
        ("1. f3 e5 2. g4 Qh4# 3. a3", ["move 3", "checkmate"]),
        ("1. e4 e5 2. xyz Nc6", ["move 2", "xyz"]),
        ("1. e4 -- 2. d4", ["Black’s move 1", "--"]),
        ("1. e4 (1. d4 e5 2. Nf3", ["never closed"]),
        ("1. e4 ) e5", ["closes no variation"]),
        ('[White "Ann]\n1. e4', ["not a tag"]),
        ('[Variant "Atomic"]\n1. e4', ["Atomic"]),
        ('[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n*', ["king"]),
        ('[GameType "20"]\n1. 32-28', ["English"]),
        ('[FEN "B:W6,7,14,15:B2"]\n1. 2x18', ["move 1", "ambiguous", "2x9x18", "2x11x18"]),
        ("f5d6a1", ["Black’s move 3", "a1", "flip nothing"]),
        ("f5d6c3z9c4", ["move 4", "z9"]),
        ("4444444", ["move 7", "column 4 is full"]),
        ("44083", ["move 3", "'0'"]),
        ("44531 2", ["moves or a score"]),
        ("b2a1b2", ["move 3", "b2 is taken"]),
        ("Dear Ann", ["'Dear'", "none of the games"]),
        ("1. " + "Nf3 Nf6 Ng1 Ng8 " * 800, ["3,000 plies"]),
        (MAT.replace("13/9", "13/8"), ["game 1", "line 6", "Ann’s move 2", "13/8"]),
        (MAT.replace("52: 13/8 13/11", "52:"), ["game 2", "Ann’s move 1 is missing"]),
        (MAT.replace("52: 13/8", "5: 13/8"), ["game 2", "not a roll"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_game_the_move_and_the_cause(text, words):
    said = refusal(text)
    assert [word for word in words if word not in said] == [], said


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (PGN, PGN.replace("Bc4", "Bh6")),
        (PGN.replace("e5", "e5 {ok}"), PGN.replace("Bc4", "Bc4 {oops")),
        (PGN, PGN.replace("Bc4", "Bc4 (oops")),
        ("1. e4 e5\n", "1. e4 e4\n"),
        ("4453\n", "44444444\n"),
        ("f5d6\n", "f5f5\n"),
    ],
)
def test_the_games_around_a_bad_one_are_read(good, bad):
    reading = read_games(good + bad + good)
    assert reading.records == (only(good), only(good))
    assert [refused.number for refused in reading.refusals] == [2]


@pytest.mark.parametrize(
    "game", ['[White "Ann"]\n1. Nf3 *\n', "4453\n", MAT[MAT.index(" Game 2") :]]
)
def test_2000_games_are_the_most(game):
    assert len(games(game * 2000)) == 2000
    with pytest.raises(InvalidInput, match="2,000 games"):
        read_games(game * 2001)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b" " * (MAX_BYTES + 1), "5 MB"), (b"\x89PNG\0\0\0\x81", "not a text"), (b" \n", "no game")],
    ids=["large", "binary", "empty"],
)
def test_what_is_no_file_of_games_is_refused_whole(data, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_games(decode(data))


@given(st.sampled_from(SAMPLES), st.integers(0, 500), st.integers(0, 9), st.text(max_size=4))
def test_a_damaged_file_is_read_or_refused_and_never_crashes(sample, at, cut, junk):
    at %= len(sample)
    try:
        reading = read_games(sample[:at] + junk + sample[at + cut :])
    except InvalidInput as error:
        assert "no game" in str(error)  # noqa: PT017
    else:
        assert all(record.positions()[-1].history == record.moves for record in reading.records)


@pytest.mark.parametrize(
    "text", ["1. e4 e5 1-0 2. Nf3", '[White "Ann"]\n1. e4 e5 1-0\n2. Nf3 Nc6 3. Bb5 1-0']
)
def test_a_result_among_the_moves_does_not_cut_the_game_short(text):
    reading = read_games(text + "\n\n1. d4 d5 *")
    assert [record.moves for record in reading.records] == [("d2d4", "d7d5")]
    (refusal,) = reading.refusals
    assert "the moves go on after 1-0" in str(refusal)


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize(
    ("last", "move"), [("Bb3", "c4b3"), ("b3", "b2b3"), ("Bb5", "c4b5"), ("b4", "b2b4")]
)
def test_a_bishop_on_the_b_file_is_not_taken_for_the_pawn_in_any_case(case, last, move):
    (record,) = read_games(case(f"1. e4 e5 2. Bc4 Nc6 3. {last} *")).records
    assert record.moves[-1] == move


SCOTCH = "1. e4 e5 2. d4 exd4 3. c4 dxc3 4. Bc4 Bb4 5. Nf3 cxb2+ 6. Bd2 bxa1=Q 7. O-O"
SCOTCH_MOVES = "e2e4 e7e5 d2d4 e5d4 c2c4 d4c3 f1c4 f8b4 g1f3 c3b2 c1d2 b2a1q e1g1"


@pytest.mark.parametrize(
    "text",
    [
        SCOTCH.replace(". ", " "),
        SCOTCH.replace(". ", " ").replace("O-O", "0-0").replace(" 3 ", " 3\n").replace(" 5", "\n5"),
        re.sub(r"(\d)\. ", r"\n\1\t", SCOTCH),
        SCOTCH.replace("1. e4 e5", "1 e4 … 1 … e5"),
        SCOTCH.replace("1. e4 e5", "1 e4 1 . . . e5"),
        SCOTCH.replace("B", "♗").replace("N", "♘").replace("=Q", "♛"),
        SCOTCH.replace("=Q", "Q"),
        SCOTCH.replace("=Q", "(Q)"),
        SCOTCH.replace("=Q", "/Q"),
        SCOTCH.replace("exd4", "ed").replace("dxc3", "dc").replace("bxa1=Q", "baQ"),
        SCOTCH.replace("exd4", "exd").replace("dxc3", "d:c ep"),
        SCOTCH.replace("dxc3", "dxc3 e.p."),
        SCOTCH.replace("dxc3", "dxc3e.p."),
        SCOTCH.replace("+", " ch"),
        SCOTCH.replace("+", " dis. ch."),
        SCOTCH.replace("+", "ch!"),
        SCOTCH.replace("+", "†"),
        SCOTCH.replace("Nf3", "Ng1-f3").replace("e4 e5", "e2–e4 e7—e5"),
        SCOTCH.replace("Nf3", "Ktf3"),
        SCOTCH.replace("x", ":"),
        SCOTCH.replace("x", "×"),
        SCOTCH.replace("exd4", "ed4:"),
        SCOTCH + " Black resigns.",
    ],
)
def test_chess_is_read_as_books_print_it(text):
    assert " ".join(only(text).moves) == SCOTCH_MOVES


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1 11-15 22-18 2 15x22 25x18", ["11-15 22-18 15x22 25x18"]),
        ("1 9-13 22-18\n2 6-9", ["9-13 22-18 6-9"]),
        ("1 f5 d6 2 c3", ["f5 d6 c3"]),
        ("1 e4 e5\n1 d4 d5", ["e2e4 e7e5", "d2d4 d7d5"]),
        ("1. 4 4 2. 2 3 1-0", ["4 4 2 3"]),
        ("4 4 2 0-1", ["4 4 2"]),
        ("1. e4 e5 2. Nf3 Nc6 3. N:e5", ["e2e4 e7e5 g1f3 b8c6 f3e5"]),
    ],
)
def test_a_number_without_a_dot_is_told_from_a_move(text, moves):
    assert [" ".join(record.moves) for record in games(text)] == moves


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. P-K4 P-K4 2. N-KB3 N-QB3", "descriptive notation"),
        ("1 P-Q4 Kt-KB3 2 P-QB4", "descriptive notation"),
        ("1. e4 d5 2. PxP", "descriptive notation"),
        ("1. e4 e5 2. Sf3 Sc6 3. Lb5", "another language"),
        ("1. e4 e5 2. Cf3 Cc6 3. Fb5", "another language"),
        ("1. e4 e5 2. Кf3", "another language"),
        ("1. d4 d5 2. c4 -- 3. Nc3", "null move"),
        ("1. e4 e5 2. Nf3 Z0 3. Nxe5", "null move"),
        ("1. e4 0000", "null move"),
        ("1. e4 e5 2. ed", "no pawn on the e-file can capture on the d-file"),
        ("1. c3-d4 f6-g5 2. b2-c3 g7-f6", "another kind of draughts"),
        ("1. c3-d4 f6-e5 2. d4:f6", "another kind of draughts"),
        ("1. 32-28 19-23 2. 28x19 14x23", "another kind of draughts"),
        ("1. 22-18 11-15", "another kind of draughts"),
        ('[FEN "W:W31,45:B5"]\n1. 45-40 5-10', "another kind of draughts"),
        ('[GameType "25"]\n1. c3-d4', "another kind of draughts"),
        ("1 - - - - - - - - 1", "a row of a diagram"),
        ("1. 11-15 22-81", "White’s move 1"),
        ("1. d2-d4 e7-e5 2. d4-d6", "White’s move 2"),
    ],
)
def test_a_notation_or_a_game_that_is_not_read_is_named(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"(;FF[4]GM[6]PW[Ann]\n;B[31hefe])", "SGF"),
        (b"\xef\xbb\xbf\n(;GM[6];B[31hefe])", "SGF"),
        (b"(;GM[Othello]PB[Ann]B[f5];)", "GGF"),
        (gzip.compress(PGN.encode()), "a compressed file"),
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1\\ansi 1. e4 e5}", "RTF"),
        (b"<!DOCTYPE html><p>1. e4", "a web page"),
        (b'[{"game": "chess"}]', "JSON"),
    ],
)
def test_a_format_that_is_not_read_is_named(data, name):
    with pytest.raises(InvalidInput, match=f"^{name} is not read"):
        read_games(decode(data))


@pytest.mark.parametrize("name", ["Légal", "Réti", "Böök", "ÀÉÎ", "O’Kelly ½", "Šulskis"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_a_short_file_keeps_its_names(name, encoding):
    assert only(decode(f'[White "{name}"]\n1. e4'.encode(encoding))).names[0] == name


@pytest.mark.parametrize(
    ("result", "ending", "plies", "outcome"),
    [
        ("0-0", "0-0", 6, None),
        ("0-0", "0-0 {Neither came back.}", 6, None),
        ("0-0", "4. 0-0 0-0 0-0", 8, None),
        ("-/-", "-/-", 6, None),
        ("+/-", "+/-", 6, 1),
        ("-:+", "-:+", 6, -1),
        ("*", "4. 0-0", 7, None),
    ],
)
def test_a_forfeit_is_a_result_and_not_castling_or_a_mark(result, ending, plies, outcome):
    game = f'[Result "{result}"]\n1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 {ending}\n\n'
    assert [(len(each.moves), each.outcome) for each in games(game * 2)] == [(plies, outcome)] * 2


@pytest.mark.parametrize(
    "layout", ['[FEN "{}"]\n\n', '[SetUp "1"]\n[FEN "{}"]\n', '[White "?"][FEN "{}"]\n', "{}\n"]
)
def test_positions_with_no_moves_between_them_are_a_record_each(layout):
    starts = ["4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "4k3/8/8/8/8/8/3P4/4K3 b - - 0 1"]
    first, second = games("".join(map(layout.format, starts)) + "1... Kd7 *")
    assert [first.start, second.start, first.moves, second.moves] == [*starts, (), ("e8d7",)]


@pytest.mark.parametrize(("other", "game"), [(PDN, "checkers"), ("1. f5 d6 *\n", "othello")])
def test_a_game_with_no_moves_is_of_the_same_kind_as_its_neighbours(other, game):
    empty = '[White "Ann"]\n[Black "Bob"]\n\n1-0\n\n'
    assert {record.game for record in games(empty * 2 + other + empty)} == {game}


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ('[FEN "B:W6,7,14,15,29:B2,4"]\n1. 2x18 7-3', "2x9x18"),
        ('[FEN "B:W6,7,14,15,29:B2,4"]\n1. 2x18 29-25 2. 18-23 6-1', "2x11x18"),
        ('[FEN "k7/8/8/8/8/8/K7/2R3R1 w - - 0 1"]\n1. Re1 Kb8 2. Rg8+', "c1e1"),
    ],
)
def test_a_later_move_settles_an_ambiguous_one(text, move):
    assert only(text).moves[0] == move


def test_the_move_that_stays_ambiguous_is_the_one_refused():
    text = '[FEN "k7/8/8/8/8/8/K7/2R3R1 w - - 0 1"]\n1. Re1 Ka7 2. Rg2 Ka8 3. Re2 Ka7'
    assert "move 3: 'Re2' is ambiguous: it could be Ree2 or Rge2" in refusal(text)


def test_a_score_after_a_connect_four_string_is_never_played():
    assert [len(record.moves) for record in games("4453 -2\n44536 0\n445 +3\n")] == [4, 5, 3]
    reading = read_games("4453 2\n112 3\n")
    assert (reading.records, len(reading.refusals)) == ((), 2)
    assert "write 44532 if it is moves, or 4453 alone" in str(reading.refusals[0])

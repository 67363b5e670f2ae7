import io
from dataclasses import replace

import chess.pgn
import pytest

from engine import InvalidInput
from engine.records import Format, Note, Variation, read_games, write_games
from tests.random_games import KINDS, random_position, random_record

AWKWARD = ['a "b" \\', '"]\n[Result "0-1"]', "} 1. d4 {", "x : 3  y", "; (", "Game 2", "Zoë 棋"]


def read_back(records, chosen=None):
    reading = read_games(write_games(records, chosen))
    assert not reading.refusals, str(reading.refusals[0])
    return list(reading.records)


@pytest.mark.parametrize("kind", KINDS)
def test_random_games_come_back_whole(kind):
    records = [random_record(kind, seed) for seed in range(15)]
    records += [random_record(kind, plies, plies) for plies in range(8)]
    records += [random_record(kind, 0, 4, outcome=outcome) for outcome in (1, -1)]
    assert read_back(records) == records


@pytest.mark.parametrize("kind", KINDS)
def test_a_game_from_a_position_comes_back_whole(kind):
    starts = [random_position(kind, 1, plies).text() for plies in (1, 2, 3, 4)]
    records = [random_record(kind, 2, plies, start) for start in starts for plies in (0, 1, 30)]
    assert read_back(records) == records


@pytest.mark.parametrize("kind", ["othello", "connect4", "tictactoe"])
def test_bare_strings_come_back_whole(kind):
    records = [random_record(kind, seed, names=("", "")) for seed in range(40)]
    assert read_back(records, Format.BARE) == records


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("text", AWKWARD)
def test_names_and_comments_stay_text(kind, text):
    notes = (Note(0, text), Note(2, text))
    record = random_record(kind, 3, 4, names=(text, text), tags={"Event": text}, notes=notes)
    [back] = read_back([record])
    line = text.replace("\n", " ").replace("  ", " ")
    assert (back.moves, back.outcome) == (record.moves, None)
    assert (back.names, back.tags) == ((line, line), {"Event": line})
    assert [note.ply for note in back.notes] == [0, 2]
    assert back.notes[1].text in (line, line.replace("{", "(").replace("}", ")"))


@pytest.mark.parametrize("text", AWKWARD)
def test_python_chess_reads_the_moves_names_and_marks(text):
    start = random_position("chess", 5, 7).text()
    record = random_record("chess", 5, 40, start, names=(text, "Bob"))
    better = record.positions()[2].legal_moves()[0]
    record = replace(record, notes=(Note(3, text, "??", variations=(Variation((better,)),)),))
    game = chess.pgn.read_game(io.StringIO(write_games([record])))
    assert (game.errors, game.headers["Result"], game.board().fen()) == ([], "*", start)
    assert game.headers["White"].split() == text.split()
    assert tuple(move.uci() for move in game.mainline_moves()) == record.moves
    marked = list(game.mainline())[2]
    assert marked.nags == {chess.pgn.NAG_BLUNDER}
    assert marked.parent.variations[1].move.uci() == better


def test_a_game_past_an_unclaimed_draw_is_written_whole():
    records = list(read_games("1. " + "Nf3 Nf6 Ng1 Ng8 " * 4 + "e4 1-0").records)
    assert read_back(records) == records


@pytest.mark.parametrize(
    ("record", "chosen", "cause"),
    [
        (random_record("chess", 1, 4), Format.PDN, "Chess is written as pgn"),
        (random_record("connect4", 1, 4, "44"), Format.BARE, "starting position"),
        (random_record("connect4", 1, 0), Format.BARE, "no moves"),
    ],
)
def test_a_format_that_cannot_hold_the_game_is_refused(record, chosen, cause):
    with pytest.raises(InvalidInput, match=cause):
        write_games([record], chosen)


@pytest.mark.parametrize("kind", ["othello", "connect4", "tictactoe"])
@pytest.mark.parametrize("longest", [1, 3])
def test_bare_strings_of_one_move_come_back_whole(kind, longest):
    records = [random_record(kind, seed, 1 + seed % longest, names=("", "")) for seed in range(12)]
    assert read_back(records, Format.BARE) == records

"""Real files import whole, the peers read our exports, and the largest file imports quickly."""

import io
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import chess.pgn

from benchmarks.measurement import Measurement, Options, UnavailableError
from engine.records import MAX_GAMES, Note, Record, decode, read_games, write_games
from tests.random_games import KINDS, random_record

# Each file, and what stands once in each of its games.
FILES = {
    "kasparov-deep-blue-1997.pgn": r"\[Event ",
    "clock-tags.pgn": r"\[Event ",
    "chessbase-empty-line.pgn": r"\[Event ",
    "OCA_2.0.pdn": r"\[Event ",
    "beginner.pdn": r"\[Event ",
    "othello_WTH_1980.pgn": r"\[Event ",
    "othello_transcripts_1980.txt": r"(?m)^f5",
    "seven-point-match.mat": r" Game \d",
}
RANDOM_GAMES = 10


def measure(options: Options) -> Iterator[Measurement]:
    real: list[Record] = []
    for name, mark in FILES.items():
        text = decode(options.reference_file(f"games/{name}").read_bytes())
        reading, count = read_games(text), len(re.findall(mark, text))
        holds = len(reading.records) == count and not reading.refusals
        yield Measurement(name, f"{len(reading.records)} of {count} games", "all", holds)
        real += reading.records
    for kind, peer, reads in (
        ("chess", "python-chess", read_by_python_chess),
        ("checkers", "pydraughts", read_by_pydraughts),
        ("backgammon", "GNU Backgammon", read_by_gnubg),
    ):
        records = [record for record in real if record.game == kind] + samples(kind)
        alike = sum(reads(records))
        figure = f"{alike} of {len(records)} games"
        yield Measurement(f"our export, read alike by {peer}", figure, "all", alike == len(records))
    yield from map(largest_file, KINDS)


def samples(kind: str) -> list[Record]:
    whole = [random_record(kind, seed) for seed in range(RANDOM_GAMES)]
    notes = (Note(2, "A {remark}, 1-0"),)
    return [*whole, random_record(kind, 0, 9, names=('Zoë "Z": 1', "Bob"), notes=notes, outcome=-1)]


def read_by_python_chess(records: Sequence[Record]) -> Iterator[bool]:
    file = io.StringIO(write_games(records))
    for record in records:
        game = chess.pgn.read_game(file)
        yield not game.errors and tuple(m.uci() for m in game.mainline_moves()) == record.moves


def read_by_pydraughts(records: Sequence[Record]) -> Iterator[bool]:
    from draughts import Board, Move
    from draughts.PDN import PDNReader

    # One at a time: its reader stops for good at a game with no moves, such as a problem.
    for record in records:
        [game] = PDNReader(pdn_text=write_games([record])).games
        board = Board("english", game.tags.get("FEN", "startpos"))
        for move in game.moves:
            board.push(Move(board, pdn_move=move))
        yield pieces(board.fen) == pieces(record.positions()[-1].text())


def pieces(fen: str) -> dict[str, set[str]]:
    return {side[0]: set(side[1:].split(",")) for side in fen.split(":")[1:]}


def read_by_gnubg(records: Sequence[Record]) -> Iterator[bool]:
    """It writes the match out again in its own words, which must hold the same games."""
    program = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    if program is None:
        raise UnavailableError("install GNU Backgammon (on Debian: apt install gnubg)")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "ours.mat").write_text(write_games(records), "utf-8")
        subprocess.run(
            [program, "--tty", "--quiet", "--no-rc"],
            input=b"import mat ours.mat\nexport match mat theirs.mat\n",
            cwd=folder,
            env={"HOME": folder},
            capture_output=True,
            timeout=120,
        )
        theirs = read_games(decode(Path(folder, "theirs.mat").read_bytes())).records
    for ours, back in zip(records, theirs, strict=False):
        yield (ours.moves, ours.outcome) == (back.moves, back.outcome)


def largest_file(kind: str) -> Measurement:
    games = [random_record(kind, seed, 80) for seed in range(20)]
    text = write_games(games) * (MAX_GAMES // len(games))
    started = time.process_time()
    count = len(read_games(text).records)
    seconds = time.process_time() - started
    return Measurement(f"reading {count:,} games of {kind}, of up to 80 plies", f"{seconds:.1f} s")

"""Chess perft beside Stockfish's. Both count the last ply's moves without making them."""

import re
import resource
import subprocess
import time
from collections.abc import Iterator

from benchmarks.measurement import Measurement, Options, peer_program
from engine import new_game, perft

POSITIONS = {
    "start": ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    "Kiwipete": ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    "rook ending": ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
}


def measure(options: Options) -> Iterator[Measurement]:
    stockfish = peer_program("stockfish", "stockfish")
    for name, (fen, depth) in POSITIONS.items():
        started = time.process_time()
        count = perft(new_game("chess", fen), depth)
        ours = count / (time.process_time() - started)
        _, start_up = stockfish_perft(stockfish, fen, 1)
        their_count, seconds = stockfish_perft(stockfish, fen, depth)
        theirs = their_count / (seconds - start_up)
        yield Measurement(
            f"{name}, depth {depth}, leaves per second",
            f"{ours:,.0f}, Stockfish {theirs:,.0f}: {ours / theirs:.2f}×",
            "the same count, at 0.25× or more",
            count == their_count and ours >= theirs / 4,
        )


def stockfish_perft(program: str, fen: str, depth: int) -> tuple[int, float]:
    """The count, and the processor time of the whole run."""
    commands = f"position fen {fen}\ngo perft {depth}\nquit\n"
    before = children_seconds()
    run = subprocess.run([program], input=commands, capture_output=True, text=True, check=True)
    (count,) = re.findall(r"Nodes searched: (\d+)", run.stdout)
    return int(count), children_seconds() - before


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

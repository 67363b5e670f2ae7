"""Every perft count in the reference EPD files."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measurement import Measurement, Options
from engine import new_game, perft

SUITES = ("standard6.epd", "perftsuite.epd")


def measure(options: Options) -> Iterator[Measurement]:
    for name in SUITES:
        path = options.reference_file(f"chess/{name}")
        counts = list(published_counts(path))
        wrong = [
            f"{fen} at depth {depth}"
            for fen, depth, count in counts
            if perft(new_game("chess", fen), depth) != count
        ]
        figure = f"{len(counts) - len(wrong)} of {len(counts)} counts match"
        yield Measurement(name, "; ".join([figure, *wrong[:3]]), "all", bool(counts) and not wrong)


def published_counts(path: Path) -> Iterator[tuple[str, int, int]]:
    for line in path.read_text().splitlines():
        fen, *operations = line.split(";")
        for operation in operations:
            depth, count = operation.split()
            yield fen, int(depth.removeprefix("D")), int(count)

"""GRhino, an Othello program, spoken to in the Go Text Protocol."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from benchmarks.measurement import UnavailableError, peer_program
from engine import Position


@contextmanager
def grhino(*arguments: str) -> Iterator[Callable[[Position], str]]:
    """GRhino with no book, as a function from a position to its move."""
    command = [peer_program("gtp-rhino", "grhino"), "-b", "0", *arguments]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:

        def ask(question: str) -> str:
            assert peer.stdout
            print(question, file=peer.stdin, flush=True)
            answer = peer.stdout.readline()
            peer.stdout.readline()  # A blank line ends each answer.
            if not answer.startswith("="):
                raise UnavailableError(f"GRhino answered {answer.strip()!r} to {question!r}")
            return answer[1:].strip().lower()

        def move(position: Position) -> str:
            ask(f"grhino-setup_board {position.text()}")
            return ask(f"genmove {('black', 'white')[position.turn]}")

        yield move
        ask("quit")

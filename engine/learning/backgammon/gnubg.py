"""GNU Backgammon's chances for a position, asked through its interface for external players."""

import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from engine.errors import InvalidInput

LOOPBACK = "127.0.0.1"
STARTING_SECONDS = 30
# FIBS's form of a board, for a game with no cube in which the first player is about to roll.
QUESTION = (
    "evaluation fibsboard board:one:other:0:0:0:{}:1:0:0:0:0:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:0"
    " PLIES 0 CUBELESS\n"
)


@contextmanager
def judge(program: str) -> Iterator[Callable[[Sequence[int]], tuple[float, ...]]]:
    """A function from a board to the mover's three chances, and then the rival's.

    A board is the rival's bar, the mover's points 1 to 24, and the mover's bar. The rival's
    checkers are negative.
    """
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    command = [program, "--tty", "--quiet", "--no-rc"]
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin
        try:
            with suppress(BrokenPipeError):  # It has ended, which `_connect` will say.
                process.stdin.write(f"external {LOOPBACK}:{port}\n".encode())
            with _connect(process, port) as connection, connection.makefile("rb") as answers:

                def chances(board: Sequence[int]) -> tuple[float, ...]:
                    connection.sendall(QUESTION.format(":".join(map(str, board))).encode())
                    win, *others, _ = map(float, answers.readline().split())
                    return win, *others[:2], 1 - win, *others[2:]

                yield chances
        finally:
            process.kill()


def _connect(process: "subprocess.Popen[bytes]", port: int) -> socket.socket:
    deadline = time.monotonic() + STARTING_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return socket.create_connection((LOOPBACK, port))
        except ConnectionRefusedError:
            time.sleep(0.05)
    raise InvalidInput("that program does not answer as GNU Backgammon does")

"""Games as long as a file may hold, and a count of the work that a page takes."""

import sys
from functools import cache
from random import Random

from engine import new_game
from engine.records import Record


@cache
def long_record(plies=3000):
    """Random chess moves that avoid captures and wins, and play on past every draw."""
    dice, position, moves = Random(0), new_game("chess"), []
    while len(moves) < plies:
        position = position.resumed()
        options = position.legal_moves()
        dice.shuffle(options)
        tries = ((move, position.play(move)) for move in options)
        going = ((move, at) for move, at in tries if at.resumed().outcome() is None)
        move, after = next(going)
        if len(after.pieces()) < len(position.pieces()):
            quiet = (each for each in going if len(each[1].pieces()) == len(position.pieces()))
            move, after = next(quiet, (move, after))
        position = after
        moves.append(move)
    return Record("chess", position.start, tuple(moves), names=("Ann", "Bob"))


def work_of(fetch):
    """The functions that it calls, and the bytes that it is sent. No clock comes into it."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += event in ("call", "c_call")

    sys.setprofile(count)
    try:
        answer = fetch()
    finally:
        sys.setprofile(None)
    assert answer.status_code == 200
    return calls, len(answer.content)

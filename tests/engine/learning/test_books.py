from dataclasses import replace

import pytest

from engine import InvalidInput, solve
from engine.catalogue import GAMES
from engine.knowledge.book import Book
from engine.learning import solved_book
from engine.learning.searched_book import SearchedBookBuilder
from engine.rules.connect4 import Connect4

START = "44444423651177"  # Its own mirror image, and won for the first player.


def built(builder):
    list(builder.build())
    return builder.book


def test_a_searched_book_is_fixed_by_its_seed_and_survives_its_file():
    books = [built(SearchedBookBuilder(GAMES["checkers"], 12, 2000, seed)) for seed in (1, 1, 2)]
    assert books[0] == books[1] != books[2]
    assert len(books[0].positions) == 12
    assert Book.from_bytes(books[0].as_bytes()) == books[0]


def test_a_searched_book_keeps_only_moves_that_are_close_to_the_best():
    book = built(SearchedBookBuilder(GAMES["chess"], 10, 2000, 0))
    for best, *others in book.positions.values():
        assert all(0 <= best.score - other.score <= 15 for other in others)
        assert all(0 < other.weight <= best.weight for other in others)


def test_a_solved_book_and_a_small_search_win_against_every_defence(monkeypatch):
    class LateStart(Connect4):
        initial = START

    monkeypatch.setattr(solved_book, "EASY_NODES", 2000)
    monkeypatch.setattr(solved_book, "TABLE_BYTES", 1 << 24)
    start = LateStart()
    book = built(solved_book.SolvedBookBuilder(replace(GAMES["connect4"], rules=LateStart)))
    assert len(book.positions) > 7

    def check(position):
        if not book.moves(position):
            assert solve(position, book=False).score > 0
        for choice in book.moves(position):
            after = position.play(choice.move)
            assert solve(after, book=False).score == -solve(position, book=False).score
            for reply in after.legal_moves():
                check(after.play(reply))

    check(start)


def test_a_game_that_cannot_be_solved_has_no_solved_book():
    with pytest.raises(InvalidInput, match="cannot be solved"):
        solved_book.SolvedBookBuilder(GAMES["chess"])

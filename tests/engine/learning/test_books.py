from engine.catalogue import GAMES
from engine.knowledge.book import Book
from engine.learning.searched_book import SearchedBookBuilder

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

import pytest

from engine import new_game, search
from engine.catalogue import GAMES
from engine.trace.snapshot import Origin

GAMES_WITH_BOOKS = [
    name for name, game in GAMES.items() if "book" in game.offers and not game.solved
]


def book_positions(name):
    """Every position of the book that can be reached through others, or by one reply to one."""
    book, found, waiting = GAMES[name].knowledge.book(), {}, [new_game(name)]
    while waiting:
        position = waiting.pop()
        if position._key() not in found and book.moves(position):
            found[position._key()] = position
            waiting += map(position.play, position.legal_moves())
            for choice in book.moves(position):
                after = position.play(choice.move)
                waiting += map(after.play, after.legal_moves())
    return list(found.values())


@pytest.mark.parametrize("name", GAMES_WITH_BOOKS)
def test_every_entry_is_a_position_that_can_arise_with_legal_moves(name):
    assert len(book_positions(name)) == len(GAMES[name].knowledge.book().positions) >= 100


@pytest.mark.parametrize("name", GAMES_WITH_BOOKS)
def test_a_book_move_is_not_searched_and_says_so(name):
    result = search(new_game(name), techniques=["book"], depth=3, trace=True)
    snapshot = result.trace.snapshot()
    assert (result.origin, result.nodes, snapshot.depths[0].origin) == (Origin.BOOK, 1, Origin.BOOK)
    assert snapshot.candidates[0].move == result.move
    assert search(new_game(name), techniques=[], depth=3).origin is Origin.SEARCH


@pytest.mark.parametrize("name", GAMES_WITH_BOOKS)
def test_seeds_vary_the_books_moves(name):
    def choices(position):
        return {search(position, techniques=["book"], depth=1, seed=s).move for s in range(12)}

    early = [position for position in book_positions(name) if len(position.history) <= 6]
    assert sum(len(choices(position)) > 1 for position in early[:60]) >= 3

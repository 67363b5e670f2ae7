from itertools import takewhile

from engine import evaluate, new_game
from tests.engine.reference import random_game

SQUARES = {(x, y): "abcdefgh"[x] + str(y + 1) for x in range(8) for y in range(8)}
CORNERS = {"a1", "h1", "a8", "h8"}
EDGES = [[c + row for c in "abcdefgh"] for row in "18"] + [
    [c + r for r in "12345678"] for c in "ah"
]
AROUND = {
    name: {other for (u, v), other in SQUARES.items() if max(abs(u - x), abs(v - y)) == 1}
    for (x, y), name in SQUARES.items()
}


def features(position, mark):
    discs = position.pieces()
    own = {square for square in discs if discs[square] == mark}
    empty = AROUND.keys() - discs.keys()
    moves = set(new_game("othello", position.text()[:-1] + mark).legal_moves()) - {"pass"}
    risky = {square for corner in CORNERS & empty for square in AROUND[corner]} & own
    stable = set()
    for edge in EDGES:
        stable |= {*takewhile(own.__contains__, edge), *takewhile(own.__contains__, edge[::-1])}
        if not empty & set(edge):
            stable |= own & set(edge)
    return {
        "mobility": len(moves),
        "last_moves": min(len(moves), 4),
        "potential_mobility": sum(bool(AROUND[square] - empty - own) for square in empty),
        "corners": len(own & CORNERS),
        "corner_moves": len(moves & CORNERS),
        "x_squares": len(risky & {"b2", "g2", "b7", "g7"}),
        "c_squares": len(risky - {"b2", "g2", "b7", "g7"}),
        "stable_edges": len(stable),
        "discs": len(own),
        "endgame_discs": len(own) * max(0, 20 - len(empty)),
    }


def test_the_features_are_what_their_summaries_say():
    for position in (p for seed in range(12) for p in random_game("othello", seed)[:-1]):
        mine = features(position, "XO"[position.turn])
        theirs = features(position, "OX"[position.turn])
        expected = {name: mine[name] - theirs[name] for name in mine}
        empties = 64 - len(position.pieces())
        plies_left = empties + (position.legal_moves() == ["pass"])
        expected["parity"] = (1 if plies_left % 2 else -1) * (empties <= 20)
        terms = evaluate(position, evaluation="handwritten").terms
        assert {name: term.value for name, term in terms.items()} == expected

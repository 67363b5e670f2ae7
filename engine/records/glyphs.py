"""Marks on moves and positions: PGN's numeric annotation glyphs (NAGs), and their symbols."""

GLYPHS = ("!", "?", "!!", "??", "!?", "?!")  # The marks on a move, which are $1 to $6.
MAX_NAG = 255

# What each means, and its symbols, the usual one first. PGN words them for White and Black, who
# in another game are the first player and the second.
_KNOWN = {
    1: ("good move", "!"),
    2: ("mistake", "?"),
    3: ("brilliant move", "!!"),
    4: ("blunder", "??"),
    5: ("interesting move", "!?"),
    6: ("dubious move", "?!"),
    7: ("only move", "□"),
    10: ("equal position", "="),
    13: ("unclear position", "∞"),
    14: ("{0} is slightly better", "+=", "+/=", "⩲"),
    15: ("{1} is slightly better", "=+", "=/+", "⩱"),
    16: ("{0} is better", "±", "+/-"),
    17: ("{1} is better", "∓", "-/+"),
    18: ("{0} is winning", "+-", "+−"),
    19: ("{1} is winning", "-+", "−+"),
    20: ("{0} has a crushing advantage", "+--"),
    21: ("{1} has a crushing advantage", "--+"),
    22: ("zugzwang", "⨀", "⊙"),
    32: ("lead in development", "⟳"),
    36: ("initiative", "↑"),
    40: ("attack", "→"),
    44: ("compensation", "=/∞", "=∞"),
    132: ("counterplay", "⇆", "⇄"),
    138: ("time trouble", "⨁", "⊕"),
    140: ("with the idea", "∆", "Δ"),
    142: ("better is", "⌓"),
    146: ("novelty", "N"),
}
# These share a symbol with the one before them, which is the same for the first player.
_SECOND_PLAYERS = (23, 33, 37, 41, 45, 133, 139)

NAGS = {symbol: nag for nag, (_, *symbols) in _KNOWN.items() for symbol in symbols}


def explained(nag: int, sides: tuple[str, str]) -> tuple[str, str]:
    """Its symbol and its meaning. One that has no symbol is shown by its number."""
    meaning, symbol, *_ = _KNOWN.get(nag - (nag in _SECOND_PLAYERS), ("", f"${nag}"))
    return symbol, meaning.format(*sides)

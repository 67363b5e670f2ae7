"""Building whichever endgame tables a game has."""

from engine.catalogue import GAMES, Game
from engine.errors import InvalidInput
from engine.knowledge.tables.distances import DistanceTables
from engine.learning.bear_off import bear_off_table
from engine.learning.retrograde import Retrograde


def built_tables(game: Game) -> bytes:
    """The content of the game's file. It follows from the rules alone, so it takes no seed."""
    if game.endgames is None:
        others = ", ".join(name for name, other in GAMES.items() if other.endgames)
        raise InvalidInput(f"{game.name} has no endgame tables: only {others} do")
    if issubclass(game.endgames, DistanceTables):
        return Retrograde(game.rules, game.endgames.numbered_by()).analyse()
    return bear_off_table()

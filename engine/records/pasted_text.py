"""What people give to be imported: a file of games, or one position of any game."""

from contextlib import suppress

from engine.errors import InvalidInput
from engine.records.addresses import from_address, is_address
from engine.records.positions import MAX_DIAGRAM, game_shown, new_game, unwrapped
from engine.records.reader import Reading, read_games
from engine.records.record import Record, conclusion


def read_pasted(text: str, *, limited: bool = True) -> Reading:
    """As `read_games`. A position that is in no file's form becomes a game that starts from it."""
    if len(text) >= MAX_DIAGRAM:
        return read_games(text, limited=limited)
    shown = unwrapped(text)
    if is_address(shown):
        text = shown = from_address(shown)
    game = game_shown(shown)
    if game is None:
        return read_games(text)
    as_file = Reading((), ())
    with suppress(InvalidInput):
        as_file = read_games(text)
    if as_file.records and not as_file.refusals:  # It may have notes and a result too.
        return as_file
    try:
        last = new_game(game, shown)
    except InvalidInput:
        if any(each.game == game for each in as_file.records):  # As in a list of FENs.
            return as_file
        raise
    return Reading((Record(game, last.start, last.history, ("", ""), *conclusion(last, None)),), ())

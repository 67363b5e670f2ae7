"""The fields of a game that are worked out from its others, so that no list has to replay it."""

import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import TextChoices

from engine import InvalidInput, Position
from engine.catalogue import all_games
from engine.drawing.boards.layout import board_type
from engine.interface import load_position
from engine.records.record import positions_of, turn_numbers
from games.plugins.installation import is_plugin
from games.plugins.replay import ReplayError, replayed

if TYPE_CHECKING:
    from games.models.game import Game

DERIVED_FIELDS = (
    *("plies", "move_count", "last_position", "checkpoints"),
    *("human_side", "opponent", "keywords"),
)
SEARCHED_TAGS = ("Event", "Site", "Date", "EventDate", "Opening", "ECO")
MAX_LISTED_NAME = 90  # Two of them fit in `Game.opponent`.
UNNAMED_SIDES = ("First player", "Second player")  # Of a game that is not installed.
CHECKPOINT_PLIES = 32  # The least between one checkpoint and the next.
# In place of a friend's username.
GUEST, INVITED, DELETED = "Guest", "Invited friend", "Deleted account"

Line = Callable[[], list[Position]]


class Exclusion(TextChoices):
    """Why a game is no fair test against one level."""

    POSITION = "position", "From a pasted position"
    REPLAY = "replay", "Played on from a replay"
    CHANGE = "change", "Difficulty changed in mid-game"
    FRIEND = "friend", "With a friend"


class Checkpoint(NamedTuple):
    """A position whose text says all that matters of it, so that a replay can start there."""

    ply: int
    turns: int  # The plies before it that were not rolls.
    text: str


def fill_derived(game: "Game", unchanged_plies: int = 0, line: Line | None = None) -> None:
    """Set DERIVED_FIELDS. The checkpoints within `unchanged_plies` are taken to hold still.

    `line` gives the game's positions, if the caller has replayed them already.
    """
    if is_plugin(game.kind):
        _fill_for_plugin(game)
    else:
        _fill_from_moves(game, unchanged_plies, line)
    fill_names(game)
    if not game.exclusion and game.inherited:
        game.exclusion = Exclusion.REPLAY
    if not (game.exclusion or unchanged_plies) and _is_unusual_start(game.kind, game.start):
        game.exclusion = Exclusion.POSITION


def fill_names(game: "Game") -> None:
    """Those of DERIVED_FIELDS that do not depend on the moves."""
    others = game.names if game.exclusion == Exclusion.FRIEND else game.seats
    own = [side for side, other in enumerate(others) if not other]
    game.human_side = own[0] if len(own) == 1 else None
    game.opponent = _opponent(game)
    names = game.names if game.digest else [game.opponent]
    tags = (game.tags.get(name, "") for name in SEARCHED_TAGS)
    game.keywords = folded(" ".join([*names, game.reason, *tags]))


def folded(text: str) -> str:
    """Without case or accents, as keywords are stored and searched for."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def checkpoints_of(game: "Game") -> list[Checkpoint]:
    """The start is the first."""
    return [Checkpoint(0, 0, game.start), *map(Checkpoint._make, game.checkpoints)]


def move_count(positions: Sequence[Position]) -> int:
    """Of the line that they are. A side that moves twice running begins another move."""
    first = next((each.turn for each in positions if not each.at_chance), 0)
    return (turn_numbers(positions[:-1], first)[-1] - first + 1) // 2


def _fill_for_plugin(game: "Game") -> None:
    """It has no checkpoints, since only a whole replay shows that its rules are still the same."""
    game.plies, game.checkpoints = len(game.moves), []
    game.last_position = [game.start, *game.moves]
    with suppress(ReplayError):
        game.move_count = move_count(replayed(game.kind, game.start, game.moves))


@lru_cache(maxsize=16)  # Nearly every game of a file has the same one.
def _is_unusual_start(kind: str, start: str) -> bool:
    """A plug-in's usual start may change, so only `start_game` can tell."""
    return not is_plugin(kind) and load_position(kind, start) != load_position(kind)


def _fill_from_moves(game: "Game", unchanged_plies: int, line: Line | None) -> None:
    kept = [each for each in checkpoints_of(game) if each.ply < max(unchanged_plies, 1)]
    first, turns, text = kept[-1]
    moves = game.moves[first:]
    positions = line()[first:] if line else positions_of(load_position(game.kind, text), moves)
    for ply, position in enumerate(positions[:-1], first):
        is_due = ply >= kept[-1].ply + CHECKPOINT_PLIES
        if is_due and _stands_alone(positions[ply - first - 1], game.moves[ply - 1], position):
            kept.append(Checkpoint(ply, turns, position.text()))
        turns += not position.at_chance
    game.plies, game.move_count = len(game.moves), (turns + 1) // 2
    game.checkpoints = [list(each) for each in kept[1:]]
    game.last_position = _written(positions, moves)


def _stands_alone(before: Position, move: str, after: Position) -> bool:
    """No earlier position counts towards a draw: none can recur, or a draw was just waived."""
    is_fresh = board_type(after.game)([before, after]).is_irreversible
    return (is_fresh or before.play(move).outcome() is not None) and _reads_back(after)


def _written(positions: Sequence[Position], moves: Sequence[str]) -> list[str]:
    """The last position as a text, or as an earlier one's and the moves since."""
    index = next((at for at in range(len(moves), 0, -1) if _reads_back(positions[at])), 0)
    return [positions[index].text(), *moves[index:]]


def _reads_back(position: Position) -> bool:
    """Backgammon's text, for one, does not say whose turn it is."""
    try:
        return load_position(position.game, position.text()) == position
    except InvalidInput:
        return False


def _opponent(game: "Game") -> str:
    if game.exclusion == Exclusion.FRIEND:
        return "".join(game.names) or INVITED
    if not game.digest:
        names = (seat["name"][:MAX_LISTED_NAME] for seat in game.seats if seat)
        return " against ".join(names) or "Two people"
    rules = all_games().get(game.kind)
    players = zip(game.names, rules.sides if rules else UNNAMED_SIDES, strict=True)
    shown = ((name or side)[:MAX_LISTED_NAME] for name, side in players)
    return " – ".join(shown) if any(game.names) else ""

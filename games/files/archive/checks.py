"""Whether a row from an archive is one that the site could have made. Each raises InvalidInput.

A plug-in may be missing here, or have other rules. Its rows are then checked for their form alone,
and kept: the site opens a game of a plug-in only while its moves fit the rules.
"""

import base64
import zlib
from dataclasses import replace
from functools import lru_cache
from typing import Any

import msgspec
from django.urls import reverse

from engine import InvalidInput, Position, resolve
from engine.analysis import Assessment
from engine.catalogue import Game as Rules
from engine.catalogue import game_named
from engine.errors import quoted
from engine.game import LEVEL_NAMES
from engine.interface import load_position
from engine.plugins import NAME
from engine.records.notes import check_notes
from engine.records.record import MAX_PLIES, conclusion, one_line, positions_of
from games.difficulty import Difficulty
from games.difficulty.choice import CUSTOM, TRICKSTER
from games.difficulty.settings_form import MAX_SECONDS
from games.files.exports import notes_of
from games.files.imports import digest_of
from games.lab.practice.generator import LAST_SEED
from games.models import Attempt, EngineMove, Game, Review, SavedDifficulty, User
from games.models.derived_fields import Exclusion, fill_derived
from games.models.review import new_token
from games.play.dice import rolled, rolls_in
from games.play.forms import MAX_POSITION_LENGTH
from games.play.search_record import SearchRecord, was_made_by
from games.plugins import replay
from games.plugins.installation import is_plugin
from games.review.store import Assessments, assessments_of, columns

MAX_LABEL_LENGTH = 130
MAX_NAME_LENGTH = 150  # A username's.
MAX_CHECKS = 10**9  # Its column has room to count on from there.
MAX_TRACE_BYTES = 4 * 1024 * 1024  # Unpacked.
PRESETS = (*(str(number) for number in range(1, len(LEVEL_NAMES) + 1)), TRICKSTER)


def game(row: Game) -> None:
    _require_kind(row.kind)
    positions = _positions_in(row)
    if is_plugin(row.kind):
        require(abs(row.outcome or 0) <= 1, "no game has that result")
        row.rolls = rolls_in(positions)
    else:
        _conclude(row, positions)
    row.plies = len(row.moves)
    row.inherited = min(row.inherited, row.plies)
    seats = msgspec.convert(row.seats, tuple[dict[str, Any] | None, dict[str, Any] | None])
    chosen = (None if seat is None else difficulty(row.owner, row.kind, seat) for seat in seats)
    row.seats = [each and each.as_json() for each in chosen]
    if row.imported:
        _imported(row, positions)
    elif row.with_friend:
        _with_friend(row)
    else:
        row.names, row.tags, row.notes = [], {}, []
    is_whole = len(positions) > len(row.moves)  # Unless a roll that was due has been added.
    fill_derived(row, line=(lambda: positions) if is_whole else None)


def _conclude(row: Game, positions: list[Position]) -> None:
    last = positions[-1]
    require(abs(row.outcome or 0) <= (1 if last.counts_plies else 3), "no game has that result")
    row.outcome, ending = conclusion(last, row.outcome)
    row.reason = ending or row.reason
    row.rolls = rolls_in(positions)
    if row.outcome is None and not (row.imported or row.with_friend):
        last = rolled(row, last)
    row.start, row.moves = last.start, list(last.history)


def _positions_in(row: Game) -> list[Position]:
    """None, for a game of a plug-in that cannot be replayed here."""
    if not is_plugin(row.kind):
        return replayed(row.kind, row.start, row.moves)
    moves = _listed(row.moves)
    require(
        max(map(len, (row.start, *moves))) <= MAX_POSITION_LENGTH, "a move or start is too long"
    )
    try:
        return replay.replayed(row.kind, row.start, moves)
    except replay.ReplayError:
        return []


def _with_friend(row: Game) -> None:
    """It has no twin here. So one that has not ended is an open invitation to play on."""
    require(row.seats == [None, None], "the engine has no seat in a game with a friend")
    names = msgspec.convert(row.names, tuple[str, str])
    require("" in names and (row.is_live or any(names)), "a game with a friend names the friend")
    friend = "".join(names)
    require(len(friend) <= MAX_NAME_LENGTH and friend == one_line(friend), "that is not a name")
    row.tags, row.notes = {}, []
    row.invitation = new_token() if row.is_live else None


def _imported(row: Game, positions: list[Position]) -> None:
    require(not row.with_friend, "an imported game was not played with a friend here")
    require(row.seats == [None, None], "the engine has no seat in an imported game")
    msgspec.convert(row.names, tuple[str, str])
    msgspec.convert(row.tags, dict[str, str])
    notes = notes_of(row)
    if is_plugin(row.kind):  # Its variations are played when they are shown.
        require(
            all(0 <= note.ply <= row.plies for note in notes), "a comment does not fit the game"
        )
    else:
        check_notes(notes, positions)
    row.digest = digest_of(row)


def engine_move(row: EngineMove) -> None:
    require(not row.game.with_friend, "the engine has no seat in a game with a friend")
    require(row.index < row.game.plies, "a search belongs to a move that the game does not have")
    record = search_record(row.record)
    require(record.move == row.game.moves[row.index], "a search chose another move than was made")
    row.record = record.as_json()
    if is_plugin(row.game.kind):  # Only its legal moves are drawn, and its exclusion is archived.
        return
    legal = _positions_in(row.game)[row.index].legal_moves()
    weighed = {record.move, *(candidate.move for candidate in record.snapshot.candidates)}
    require(weighed <= set(legal), "a search weighs a move that is not legal")
    if not was_made_by(row.game.seats, row.game.kind, row.record):
        row.game.exclusion = row.game.exclusion or Exclusion.CHANGE


def review(row: Review) -> None:
    """Of a game that has had a take-back, only what still holds is kept."""
    require(not row.game.is_live, "a game with a friend is reviewed once it has ended")
    written = msgspec.convert(row.assessments, Assessments)
    positions, assessments = _positions_in(row.game), assessments_of(row.game)
    if is_plugin(row.game.kind) and not (positions and assessments):
        # It is of other rules than are here, and is kept for when they are back.
        row.moves = list(_listed(row.moves))
        require(len(written) == len(row.moves), "a review does not fit its game")
        require(all(each.unit > 0 for each in written if each), "a review has no unit")
        for name, value in (columns(row.game, written) | {"moves": row.moves}).items():
            setattr(row, name, value)
        return
    held = written[: len(assessments)]  # As they came, before neighbours shared their proofs.
    for before, after, found in zip(positions, positions[1:], held, strict=False):
        require((found is None) == before.at_chance, "a review does not fit its game")
        if found:
            _assessment(found, before, after)
    for name, value in columns(row.game, assessments).items():
        setattr(row, name, value)


def _assessment(found: Assessment, before: Position, after: Position) -> None:
    is_of_move = (found.side, found.move) == (before.turn, after.last_move)
    require(is_of_move and bool(found.best.line), "a review does not fit its game")
    require(found.unit > 0, "a review has no unit")
    for start, analysis in ((before, found.best), (after, found.played)):
        require(0 <= analysis.chances <= 1, "a review has impossible chances")
        require(not analysis.proof or abs(analysis.proof.result) <= 1, "no game has that result")
        require(len(analysis.line) <= MAX_PLIES, "a review has too long a line")
        positions_of(start, analysis.line)
    resolve(before, found.settings)


def saved_difficulty(row: SavedDifficulty) -> None:
    row.choice = difficulty(row.owner, row.kind, row.choice).as_json()


def attempt(row: Attempt) -> None:
    # Pages link to it.
    is_ours = row.url.isascii() and row.url.startswith(reverse("lab:exercise") + "?")
    require(is_ours, "an exercise is not on this site")
    require(0 <= row.checks <= MAX_CHECKS, "an exercise has an impossible number of checks")
    require(0 <= (row.seed or 0) <= LAST_SEED, "no exercise has that number")
    msgspec.convert(row.answers, dict[str, str])


def _require_kind(kind: str) -> None:
    is_known = bool(NAME.fullmatch(kind)) if is_plugin(kind) else game_named(kind).playable
    require(is_known, f"{quoted(kind)} is not played on this site")


def built_in(kind: str) -> Rules:
    """Weights, matches and runs are of these games only."""
    rules = game_named(kind)
    require(rules.playable and not rules.is_plugin, f"{quoted(kind)} is not trained on this site")
    return rules


def replayed(kind: str, start: str, moves: Any) -> list[Position]:
    return _positions(kind, start, _listed(moves))


def _listed(moves: Any) -> tuple[str, ...]:
    listed = msgspec.convert(moves, tuple[str, ...])
    require(len(listed) <= MAX_PLIES, f"a game is limited to {MAX_PLIES:,} plies")
    return listed


@lru_cache(maxsize=2)  # A game's searches are checked one after another.
def _positions(kind: str, start: str, moves: tuple[str, ...]) -> list[Position]:
    return positions_of(load_position(kind, start), moves)


def difficulty(
    owner: User, kind: str, data: dict[str, Any], max_seconds: float = MAX_SECONDS
) -> Difficulty:
    """The server will search with it, so it must be within what the forms allow."""
    _require_kind(kind)
    chosen = Difficulty.from_json(data)
    is_known = chosen.level is None or type(chosen.level) is int
    require(is_known and chosen.key in (CUSTOM, *PRESETS), "there is no such difficulty")
    _label(chosen.name)
    seconds = chosen.settings.seconds
    require(seconds is not None and seconds <= max_seconds, "a search has too long a time limit")
    if not is_plugin(kind):  # A plug-in's search checks them, under the rules that it has then.
        resolve(load_position(kind), chosen.settings)
    if chosen.source is None:
        return chosen
    _label(chosen.source.name)
    # The id in the archive means nothing here. No set has the id 0, as if it had been deleted.
    sets = owner.weight_sets.filter(kind=kind)
    named = sets.filter(name=chosen.source.name).first()
    alike = (each for each in (named, *sets) if each and each.weights == chosen.settings.weights)
    found = next(alike, named)
    return replace(chosen, source=chosen.source._replace(pk=found.pk if found else 0))


def search_record(data: dict[str, Any]) -> SearchRecord:
    unpacker = zlib.decompressobj()
    try:
        unpacker.decompress(base64.b64decode(data["snapshot"]), MAX_TRACE_BYTES)
    except zlib.error:
        raise InvalidInput("a trace is damaged") from None
    require(unpacker.eof, "a trace is cut short, or too large")
    record = SearchRecord.from_json(data)
    _label(record.difficulty)
    _label(record.fingerprint)
    require(type(record.depth) is int, "a search's depth is not a number")
    return record


def _label(text: object) -> None:
    require(
        isinstance(text, str) and len(text) <= MAX_LABEL_LENGTH, f"{quoted(text)} is not a name"
    )


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise InvalidInput(fault)

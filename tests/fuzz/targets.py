"""What is fuzzed. Each target makes its inputs from the case's dice."""

from dataclasses import replace

from engine import Settings, evaluate, new_game, search
from engine.algorithms.settings import MAX_DEPTH
from engine.catalogue import GAMES
from engine.evaluation.weight_files import decoded, read_weights, weights_text
from engine.records import Note, Record, decode, read_games, write_games
from engine.records.notations import notation_of
from engine.records.record import MAX_PLIES, positions_of
from engine.uci.arguments import Go, read_position
from engine.uci.options import Options
from tests.fuzz import absurd, requests
from tests.fuzz.mutation import VALUES, encoded, mutated, with_a_wrong_value
from tests.fuzz.workout import WIDE, described, options, played_on, searched, work_out
from tests.random_games import KINDS

MUTANTS = 12  # Of each valid input. Most are refused, and that is quick.

# Other programs' ways of writing a position.
WRAPPERS = {
    "chess": ('[FEN "{}"]', "{} ; bm e4;"),
    "checkers": ('[FEN "{}"]', "{}:H0:F1."),
    "backgammon": ("Position ID: {}", "{}:cAkFAAAAAAAA"),
}
# Moves that can be repeated for ever.
SHUFFLES = (
    ("chess", None, ("g1f3", "g8f6", "f3g1", "f6g8")),
    ("checkers", "B:WK32:BK1", ("1-5", "32-28", "5-1", "28-32")),
    ("backgammon", absurd.position_id([25, 6, 6], [25, 6, 6]), ("66", "pass")),
)


def _in_turn(case, kinds):
    return list(kinds)[case.number % len(kinds)]


def _start(case, game):
    """An absurd position, or the usual one."""
    for _ in range(20 if game in absurd.MAKERS and case.chance(0.8) else 0):
        if position := case.offer(new_game, game, absurd.MAKERS[game](case)):
            return position
    return new_game(game)


def _position(case, game):
    start = _start(case, game)
    return start if game == "tree" else played_on(case, start, case.choice((0, 0, 0, 1, 4, 30)))


def extremes(case):
    """Each position at a limit, searched as deeply as can be asked."""
    position = case.call(new_game, *_in_turn(case, absurd.EXTREMES))
    described(case, position)
    is_huge = len(options(position)) > 100 * WIDE
    for settings in requests.deepest(position):
        searched(case, position, settings, trace=not is_huge and 300)
    if not is_huge:
        work_out(case, position)


def positions(case):
    position = _position(case, _in_turn(case, GAMES))
    work_out(case, position)
    searched(case, position, requests.settings(case, position))


def position_text(case):
    game = _in_turn(case, GAMES)
    text = absurd.tree(case) if game == "tree" else _position(case, game).text()
    text = case.choice(("{}", "{}", *WRAPPERS.get(game, ()))).format(text)
    found = [case.offer(new_game, game, mutated(case, text)) for _ in range(3 * MUTANTS)]
    case.offer(new_game, case.choice(list(GAMES)), text)
    if accepted := list(filter(None, found)):
        work_out(case, case.choice(accepted))


def move_text(case):
    position = _position(case, _in_turn(case, GAMES))
    moves = options(position)
    for _ in range(2 if len(moves) > WIDE else 3 * MUTANTS):
        move = case.choice(moves or ["a1"])
        move = position.label(move) if moves and case.chance(0.5) else move
        if after := case.offer(position.play, mutated(case, move)):
            assert after.history[-1] in moves


def game_files(case):
    game = _in_turn(case, KINDS)
    records = [_record(case, game) for _ in range(case.randint(1, 2))]
    text = case.offer(write_games, records, case.choice(notation_of(game).formats))
    found = []
    for _ in range(MUTANTS if text else 0):
        damaged = mutated(case, text)
        if case.chance(0.3):
            damaged = case.offer(decode, encoded(case, damaged)) or ""
        if reading := case.offer(read_games, damaged):
            "".join(map(str, reading.refusals)).encode()
            case.tally["games refused"] += len(reading.refusals)
            case.tally["games read"] += len(reading.records)
            found += reading.records
    if found:
        record = case.choice(found)
        _written_and_read(case, record)
        work_out(case, record.positions()[-1])


def _record(case, game):
    start = _start(case, game) if case.chance(0.4) else new_game(game)
    last = played_on(case, start, case.choice((0, 3, 8, 8, 40)))
    notes = [Note(ply, "a {note}", "?!") for ply in case.some(range(len(last.history) + 1), 0.1)]
    record = Record(game, last.start, last.history, ("Ann", 'B "b" ö'), case.choice((None, 1, -1)))
    return replace(record, notes=tuple(notes), tags={"Event": "Fuzz"})


def _written_and_read(case, record):
    reading = case.call(read_games, case.call(write_games, [record]))
    assert [again.moves for again in reading.records] == [record.moves], reading.refusals


def long_games(case):
    """As long as a file may hold, and then longer."""
    game, start, cycle = _in_turn(case, SHUFFLES)
    start = new_game(game, start)
    last = positions_of(start, cycle * (MAX_PLIES // len(cycle)))[-1]
    _written_and_read(case, Record(game, start.text(), last.history))
    last = played_on(case, last, case.randint(0, 150))
    case.reached("most plies played", len(last.history))
    work_out(case, last)
    for settings in requests.deepest(last):
        searched(case, last.resumed(), settings, trace=False)


def weight_files(case):
    position = _position(case, _in_turn(case, KINDS))
    weights = requests.weights(case, position)
    for _ in range(MUTANTS):
        text = weights_text(with_a_wrong_value(case, weights) if case.chance(0.3) else weights)
        text = case.offer(decoded, encoded(case, mutated(case, text) if case.chance(0.7) else text))
        found = text and case.offer(read_weights, text)
        if found and case.offer(evaluate, position, found) and case.chance(0.3):
            searched(case, position, Settings(weights=found, depth=2))


def stored_settings(case):
    position = _position(case, _in_turn(case, GAMES))
    data = requests.settings(case, position).as_json()
    for _ in range(MUTANTS):
        wrong = {case.choice(Settings.__slots__): case.choice(VALUES)}
        damaged = data | wrong if case.chance(0.5) else with_a_wrong_value(case, data)
        if (settings := case.offer(Settings.from_json, damaged)) and case.chance(0.4):
            searched(case, position, settings, trace=False)


def uci_commands(case):
    """The readers alone: a session's own threads would stop each search at a different node."""
    last = _position(case, "chess")
    line = f"fen {last.start} moves {' '.join(last.history)}"
    found = [case.offer(read_position, mutated(case, line).split()) for _ in range(MUTANTS)]
    go = Go.read(mutated(case, "wtime 900 btime 5 winc 1 movestogo 3 movetime 7 depth 4").split())
    option = case.choice(("Level value 2", "OwnBook value true", "Move Overhead value 5000"))
    chosen = case.offer(Options().after, mutated(case, f"name {option}").split()) or Options()
    for position in list(filter(None, found))[:1]:
        seconds = go.seconds(position.turn, chosen.move_overhead)
        settings = chosen.settings(go.infinite)
        depth = None if go.depth is None else max(1, min(go.depth, MAX_DEPTH))
        case.call(search, position, settings, depth=depth, seconds=seconds)


TARGETS = {
    target.__name__: target
    for target in (
        extremes,
        positions,
        position_text,
        move_text,
        game_files,
        long_games,
        weight_files,
        stored_settings,
        uci_commands,
    )
}

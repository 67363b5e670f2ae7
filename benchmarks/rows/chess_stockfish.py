"""Chess against Stockfish, held to a rating by its own option `UCI_Elo`.

Stockfish keeps its table from move to move. Ours starts empty, as on the site, unless we ask.
"""

import math
from collections.abc import Iterator

import chess
import chess.engine

from benchmarks.measurement import Measurement, Options, peer_program
from benchmarks.peer_match import SECONDS, Choice, against
from engine import Position
from engine.catalogue import GAMES

TARGETS = {2400: 0.5, 2700: 0.5}
MATE = 100_000


def measure(options: Options) -> Iterator[Measurement]:
    rating = options.stockfish_elo
    memory = ", with a memory" if options.remember else ""
    with chess.engine.SimpleEngine.popen_uci(peer_program("stockfish", "stockfish")) as stockfish:
        stockfish.configure({"UCI_LimitStrength": True, "UCI_Elo": rating})
        yield against(
            GAMES["chess"],
            f"{stockfish.id['name']} at UCI_Elo {rating}{memory}",
            lambda position: choose(stockfish, position),
            options.peer_games or 200,
            TARGETS.get(rating),
            remembers=options.remember,
        )


def choose(stockfish: chess.engine.SimpleEngine, position: Position) -> Choice:
    board = chess.Board(position.start)
    for move in position.history:
        board.push_uci(move)
    played = stockfish.play(board, chess.engine.Limit(time=SECONDS), info=chess.engine.INFO_SCORE)
    assert played.move
    score = played.info.get("score")
    return Choice(played.move.uci(), score.relative.score(mate_score=MATE) if score else math.nan)

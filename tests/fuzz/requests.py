"""Settings at their extremes, in combinations that apply to the position."""

from engine import Settings
from engine.algorithms.settings import MAX_DEPTH, MAX_NODES, MAX_SECONDS
from engine.algorithms.switches import ALGORITHMS, TECHNIQUES
from engine.catalogue import game_of
from engine.evaluation.terms import HEAVIEST_WEIGHT
from engine.resolving import why_not


def weights(dice, position, evaluation=None):
    sizes = dice.choice(
        ((HEAVIEST_WEIGHT,), (-HEAVIEST_WEIGHT,), (0,), (HEAVIEST_WEIGHT, -1, 5e-324))
    )
    features = game_of(position).evaluator_named(evaluation).features
    return {feature.name: dice.choice(sizes) for feature in features}


def techniques(position, algorithm):
    return [name for name in TECHNIQUES if not why_not(game_of(position), algorithm, name)]


def settings(dice, position):
    game = game_of(position)
    pruning = "expectiminimax" if position.has_chance else "alphabeta"
    others = [
        name
        for name in ALGORITHMS
        if not position.has_chance or name not in ("minimax", "alphabeta")
    ]
    algorithm = pruning if dice.chance(0.6) else dice.choice(others)
    chosen = dice.some(techniques(position, algorithm), dice.choice((0.2, 0.5, 0.9)))
    evaluation = "handwritten" if game.handwritten and dice.chance(0.4) else None
    is_limited = algorithm == "mcts" or dice.chance(0.3)
    return Settings(
        algorithm=algorithm,
        depth=None if algorithm == "mcts" else dice.choice((None, 1, 2, 3, 6, 33, MAX_DEPTH)),
        seconds=dice.choice((None, 5e-324, MAX_SECONDS)) if is_limited else None,
        nodes=dice.choice((1, 2, dice.randint(3, 2000), MAX_NODES)) if is_limited else None,
        techniques=chosen,
        evaluation=evaluation,
        weights=weights(dice, position, evaluation) if dice.chance(0.4) else None,
        seed=dice.choice((None, 0, -(2**63), 2**64 - 1)),
        noise=dice.choice((0, 0, 0, 5e-324, 2.999, HEAVIEST_WEIGHT)),
        fail_hard=algorithm == "alphabeta" and dice.chance(0.3),
        strict=algorithm == "alphabeta" and dice.chance(0.3),
        opponent_error=dice.choice((None, 0, 5e-324, 1)) if algorithm == "expectimax" else None,
        beam_width=dice.choice((None, 1, 1000)) if "beam" in chosen else None,
    )


def deepest(position):
    """Single iterations that dive to the limit: bare, with the extensions, and with everything."""
    for algorithm in ("expectimax", "expectiminimax" if position.has_chance else "alphabeta"):
        names = [
            name for name in techniques(position, algorithm) if name not in ("deepening", "book")
        ]
        extending = [name for name in names if name in ("quiescence", "singular", "star")]
        for chosen in dict.fromkeys([(), tuple(extending), tuple(names)]):
            yield Settings(algorithm=algorithm, depth=MAX_DEPTH, techniques=chosen)

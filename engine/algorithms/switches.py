"""The algorithms and techniques that a search can be asked for, by name."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Algorithm:
    name: str
    title: str
    summary: str


@dataclass(frozen=True, slots=True)
class Technique:
    name: str
    title: str
    summary: str
    keeps_value: bool = False  # At a fixed depth, the score is still minimax's.
    algorithms: tuple[str, ...] = ("alphabeta",)
    needs: str = ""  # What a game must have to offer it, if not every game does.


ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm("minimax", "Minimax", "Searches every move, to the depth limit."),
        Algorithm(
            "alphabeta", "Alpha-beta", "Finds minimax's move, and skips what cannot change it."
        ),
        Algorithm(
            "expectiminimax", "Expectiminimax", "Minimax that averages over the rolls of the dice."
        ),
        Algorithm(
            "expectimax", "Expectimax", "Expects its opponent to err sometimes, and so sets traps."
        ),
        Algorithm(
            "mcts", "Monte Carlo tree search", "Plays random games, mostly where they go well."
        ),
    )
}

_WITH_CHANCE = ("alphabeta", "expectiminimax")
_DEPTH_FIRST = ("minimax", "alphabeta", "expectiminimax", "expectimax")

TECHNIQUES = {
    technique.name: technique
    for technique in (
        Technique(
            "deepening",
            "Iterative deepening",
            "Searches to depth 1, 2, 3 … until the budget ends; each pass orders the next.",
            keeps_value=True,
            algorithms=_DEPTH_FIRST,
        ),
        Technique(
            "ordering",
            "Move ordering",
            "Tries the table's move, captures, killers and moves with a good history first.",
            keeps_value=True,
            algorithms=_WITH_CHANCE,
        ),
        Technique(
            "table",
            "Transposition table",
            "Reuses the result for a position that was already searched to the same depth.",
            keeps_value=True,
            algorithms=_WITH_CHANCE,
        ),
        Technique(
            "pvs",
            "Principal variation search",
            "Only asks whether each later move beats the first, and searches it fully if so.",
            keeps_value=True,
        ),
        Technique(
            "star",
            "Star1 and Star2",
            "Prunes through chance nodes, since no outcome is worth more than the best result.",
            keeps_value=True,
            algorithms=("expectiminimax",),
            needs="chance nodes",
        ),
        Technique(
            "deep_table",
            "Deep table hits",
            "Also reuses results from deeper searches; it turns the table on.",
            algorithms=_WITH_CHANCE,
        ),
        Technique(
            "quiescence",
            "Quiescence",
            "At the depth limit, goes on through captures until the position is quiet.",
            needs="captures that come to an end",
        ),
        Technique(
            "secondary",
            "Secondary search",
            "Searches below the end of the chosen line, and chooses again if it collapses.",
        ),
        Technique(
            "singular",
            "Singular extensions",
            "Searches a move deeper if it is far better than its siblings, or gives check.",
        ),
        Technique(
            "beam",
            "Forward pruning",
            "Searches only the few moves that the previous pass or the evaluation ranks highest.",
            algorithms=_WITH_CHANCE,
        ),
        Technique(
            "probcut",
            "ProbCut",
            "Cuts when a shallow search predicts that the deep one would miss the window.",
            needs="a fitted line from shallow to deep scores",
        ),
        Technique(
            "null_move",
            "Null move",
            "Cuts when even passing the turn would leave the position good enough.",
            needs="a game in which having to move is seldom a burden",
        ),
        Technique(
            "reductions",
            "Late move reductions",
            "Searches moves late in the order less deeply, unless they turn out well.",
        ),
        Technique(
            "futility",
            "Futility pruning",
            "Near the depth limit, skips quiet moves if the evaluation is far outside the window.",
        ),
        Technique(
            "book",
            "Opening book",
            "Plays a stored move in a known opening, without searching.",
            algorithms=_DEPTH_FIRST,
            needs="an opening book",
        ),
        Technique(
            "endgames",
            "Endgames",
            "Takes an ending's value from a table, or from the solver.",
            algorithms=_WITH_CHANCE,
            needs="endgame tables or a solver",
        ),
    )
}

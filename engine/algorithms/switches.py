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
    keeps_value: bool  # At a fixed depth, the score is still minimax's.
    algorithms: tuple[str, ...]


ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm("minimax", "Minimax", "Searches every move, to the depth limit."),
        Algorithm(
            "alphabeta", "Alpha-beta", "Finds minimax's move, and skips what cannot change it."
        ),
    )
}

TECHNIQUES = {
    technique.name: technique
    for technique in (
        Technique(
            "deepening",
            "Iterative deepening",
            "Searches to depth 1, 2, 3 … until the budget ends; each pass orders the next.",
            keeps_value=True,
            algorithms=("minimax", "alphabeta"),
        ),
    )
}

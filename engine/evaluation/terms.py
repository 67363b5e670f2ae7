"""Features, their weights, and an evaluation laid out term by term."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import InvalidInput, checked_number, quoted

# The features of a position sum to less than 50,000 in size, so no estimate reaches a win's 10⁹.
HEAVIEST_WEIGHT = 10_000


@dataclass(frozen=True, slots=True)
class Feature:
    name: str
    weight: float
    summary: str


class Term(NamedTuple):
    value: float
    weight: float


@dataclass(frozen=True, slots=True)
class Evaluation:
    """`score` is for the side to move, and is the sum of value × weight over `terms`."""

    score: float
    terms: dict[str, Term]


def checked_weights(
    features: tuple[Feature, ...], overrides: Mapping[str, float] | None
) -> list[float]:
    weights = {feature.name: feature.weight for feature in features}
    if overrides is not None and not isinstance(overrides, Mapping):
        raise InvalidInput(f"weights maps feature names to numbers; {quoted(overrides)} does not")
    for name, weight in (overrides or {}).items():
        if name not in weights:
            raise InvalidInput(f"{quoted(name)} is not a feature: they are {', '.join(weights)}")
        weights[name] = checked_number(
            f"the weight of {name}", weight, -HEAVIEST_WEIGHT, HEAVIEST_WEIGHT
        )
    return list(weights.values())

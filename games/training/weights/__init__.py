"""A visitor's own evaluations: editing, keeping and exchanging sets of weights."""

from games.training.weights.store import save_weight_set

__all__ = ["save_weight_set"]

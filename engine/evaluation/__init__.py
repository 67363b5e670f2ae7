"""The evaluations: one `Evaluator` for each game, as named features × weights."""

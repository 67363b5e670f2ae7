"""What the solver is told about each game that it can solve."""

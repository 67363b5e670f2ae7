"""The search algorithms, each written once for all games, and one file per technique."""

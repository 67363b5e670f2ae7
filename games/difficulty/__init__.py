"""How hard the engine plays: a named level or custom settings, saved per visitor and game."""

from games.difficulty.choice import Difficulty
from games.difficulty.forms import DifficultyForm
from games.difficulty.saved import save_difficulty, saved_difficulties, saved_difficulty

__all__ = [
    "Difficulty",
    "DifficultyForm",
    "save_difficulty",
    "saved_difficulties",
    "saved_difficulty",
]

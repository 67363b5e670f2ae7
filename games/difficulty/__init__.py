"""How hard the engine plays: a named level or custom settings, saved per visitor and game."""

from games.difficulty.choice import Difficulty
from games.difficulty.description import settings_listed
from games.difficulty.forms import DifficultyForm
from games.difficulty.settings_form import SettingsForm
from games.difficulty.store import save_difficulty, saved_difficulties, saved_difficulty

__all__ = [
    "Difficulty",
    "DifficultyForm",
    "SettingsForm",
    "save_difficulty",
    "saved_difficulties",
    "saved_difficulty",
    "settings_listed",
]

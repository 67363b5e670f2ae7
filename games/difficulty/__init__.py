"""How hard the engine plays: a named level or custom settings, saved per visitor and game."""

from games.difficulty.choice import Difficulty
from games.difficulty.forms import DifficultyForm
from games.difficulty.listing import settings_listed
from games.difficulty.saved import save_difficulty, saved_difficulties, saved_difficulty
from games.difficulty.settings_form import SettingsForm

__all__ = [
    "Difficulty",
    "DifficultyForm",
    "SettingsForm",
    "save_difficulty",
    "saved_difficulties",
    "saved_difficulty",
    "settings_listed",
]

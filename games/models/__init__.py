from games.models.difficulty import SavedDifficulty
from games.models.users import User

__all__ = ["SavedDifficulty", "User"]

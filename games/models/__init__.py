from games.models.difficulty import SavedDifficulty
from games.models.game import EngineMove, Game
from games.models.job import Job, Stage, Watcher
from games.models.users import User

__all__ = ["EngineMove", "Game", "Job", "SavedDifficulty", "Stage", "User", "Watcher"]

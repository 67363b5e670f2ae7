from games.models.arena import ArenaGame, ArenaMatch
from games.models.classes import Assignment, Classroom, Extension, Member, Work
from games.models.difficulty import SavedDifficulty
from games.models.game import EngineMove, Game
from games.models.job import Job, Lane, Usage
from games.models.lab import LabSearch, LongPosition
from games.models.practice import Attempt
from games.models.review import Probe, Review, Share
from games.models.site import KeyDigest
from games.models.training import TrainingGame, TrainingRun
from games.models.users import User
from games.models.weights import WeightSet

__all__ = [
    "ArenaGame",
    "ArenaMatch",
    "Assignment",
    "Attempt",
    "Classroom",
    "EngineMove",
    "Extension",
    "Game",
    "Job",
    "KeyDigest",
    "LabSearch",
    "Lane",
    "LongPosition",
    "Member",
    "Probe",
    "Review",
    "SavedDifficulty",
    "Share",
    "TrainingGame",
    "TrainingRun",
    "Usage",
    "User",
    "WeightSet",
    "Work",
]

"""A game engine whose search can be watched. docs/python.md is the manual."""

from importlib.util import find_spec

_core = find_spec("engine.rules.position")
if _core is None or str(_core.origin).endswith(".py"):
    raise ImportError("the engine is not compiled: run make")

from engine.algorithms.budget import Limit, Stop
from engine.algorithms.result import Result
from engine.algorithms.settings import Settings
from engine.errors import IllegalMove, InvalidInput
from engine.interface import evaluate, new_game, perft, resolve, search
from engine.rules.position import Position
from engine.signature import fingerprint
from engine.trace.trace import Trace

__all__ = [
    "IllegalMove",
    "InvalidInput",
    "Limit",
    "Position",
    "Result",
    "Settings",
    "Stop",
    "Trace",
    "evaluate",
    "fingerprint",
    "new_game",
    "perft",
    "resolve",
    "search",
]

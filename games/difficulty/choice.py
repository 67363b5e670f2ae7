from dataclasses import dataclass
from typing import Any, Self

from engine import Settings
from engine.game import LEVEL_SECONDS, Game

CUSTOM, TRICKSTER = "custom", "trickster"
TRICKSTER_SUMMARY = "Expects you to slip now and then, and takes risks to set traps."


@dataclass(frozen=True)
class Difficulty:
    """The engine's settings under the name that a player knows them by. They always limit time."""

    name: str
    level: int | None
    settings: Settings
    style: str | None = None

    @property
    def key(self) -> str:
        """Its value in a form."""
        return str(self.level or self.style or CUSTOM)

    @classmethod
    def of_level(cls, game: Game, number: int) -> Self:
        level = game.levels[number - 1]
        return cls(f"Level {level.number} · {level.name}", level.number, level.settings)

    @classmethod
    def default(cls, game: Game) -> Self:
        return cls.of_level(game, game.default_level)

    @classmethod
    def trickster(cls, game: Game) -> Self:
        """Expectimax prunes nothing, so it needs the top level's nodes to see a few moves ahead."""
        settings = Settings("expectimax", seconds=LEVEL_SECONDS, nodes=game.efforts[-1].nodes)
        return cls("Trickster", None, settings, TRICKSTER)

    @classmethod
    def custom(cls, settings: Settings) -> Self:
        return cls("Custom", None, settings)

    def as_json(self) -> dict[str, Any]:
        settings = self.settings.as_json()
        return {"name": self.name, "level": self.level, "style": self.style, "settings": settings}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(data["name"], data["level"], Settings.from_json(data["settings"]), data["style"])


@dataclass(frozen=True)
class Preset:
    difficulty: Difficulty
    summary: str


def presets(game: Game) -> dict[str, Preset]:
    """The levels, and then the styles, by key."""
    listed = [Preset(Difficulty.of_level(game, each.number), each.summary) for each in game.levels]
    listed.append(Preset(Difficulty.trickster(game), TRICKSTER_SUMMARY))
    return {preset.difficulty.key: preset for preset in listed}

from dataclasses import dataclass
from typing import Any, Self

from engine import Settings
from engine.game import Game


@dataclass(frozen=True)
class Difficulty:
    """The engine's settings under the name that a player knows them by. They always limit time."""

    name: str
    level: int | None
    settings: Settings

    @classmethod
    def of_level(cls, game: Game, number: int) -> Self:
        level = game.levels[number - 1]
        return cls(f"Level {level.number} · {level.name}", level.number, level.settings)

    @classmethod
    def default(cls, game: Game) -> Self:
        return cls.of_level(game, game.default_level)

    @classmethod
    def custom(cls, settings: Settings) -> Self:
        return cls("Custom", None, settings)

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "level": self.level, "settings": self.settings.as_json()}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(data["name"], data["level"], Settings.from_json(data["settings"]))

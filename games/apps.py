from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.jobs import access  # noqa: F401  # Connects its signals.

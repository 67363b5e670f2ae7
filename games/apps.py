from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.jobs import access  # noqa: F401  # Connects its signals.
        from games.models import deletion_locks  # noqa: F401  # Likewise.


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "games.admin_site.AdminSite"

from django.urls import include, path

from advsearch_site.health import healthz
from games.home.views import home

urlpatterns = [
    path("", home, name="home"),
    path("", include("games.play.urls")),
    path("accounts/", include("games.accounts.urls")),
    path("difficulty/", include("games.difficulty.urls")),
    path("files/", include("games.files.urls")),
    path("history/", include("games.history.urls")),
    path("lab/", include("games.lab.urls")),
    path("training/", include("games.training.urls")),
    path("healthz", healthz),
]

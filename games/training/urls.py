from django.urls import include, path

from games.training.home import home

app_name = "training"
urlpatterns = [
    path("", home, name="home"),
    path("runs/", include("games.training.runs.urls")),
    path("weights/", include("games.training.weights.urls")),
    path("arena/", include("games.training.arena.urls")),
]

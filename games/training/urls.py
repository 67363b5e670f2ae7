from django.urls import include, path
from django.views.generic import RedirectView

app_name = "training"
urlpatterns = [
    path("", RedirectView.as_view(pattern_name="training:weight-sets"), name="home"),
    path("weights/", include("games.training.weights.urls")),
    path("arena/", include("games.training.arena.urls")),
]

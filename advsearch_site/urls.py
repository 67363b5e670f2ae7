from django.urls import include, path

from advsearch_site.health import healthz

urlpatterns = [
    path("", include("games.play.urls")),
    path("healthz", healthz),
]

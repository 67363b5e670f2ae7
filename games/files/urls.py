from django.urls import path

from games.files import views

app_name = "files"
urlpatterns = [
    path("import/", views.import_games, name="import"),
    path("games/<int:pk>/", views.export_game, name="game"),
    path("games/", views.export_listed, name="listed"),
    path("archive/", views.download_archive, name="archive"),
    path(
        "archive/<int:number>-of-<int:count>/"
        "<int:start_part>.<int:start_pk>-<int:end_part>.<int:end_pk>/",
        views.download_volume,
        name="volume",
    ),
]

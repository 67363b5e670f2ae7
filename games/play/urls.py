from django.urls import include, path

from games.play import actions, views
from games.review.views import replay

app_name = "play"

one_game = [
    path("", views.show, name="game"),
    path("move/", views.move, name="move"),
    path("entry/", views.entry, name="entry"),
    path("flip/", views.flip, name="flip"),
    path("take-back/", views.command, {"action": actions.take_back}, name="take-back"),
    path("hint/", views.command, {"action": actions.ask_hint}, name="hint"),
    path("resign/", views.command, {"action": actions.resign}, name="resign"),
    path("move-now/", views.command, {"action": actions.move_now}, name="move-now"),
    path("retry/", views.command, {"action": actions.retry}, name="retry"),
    path("step/", views.command, {"action": actions.step}, name="step"),
    path("pause/", views.pause, {"paused": True}, name="pause"),
    path("resume/", views.pause, {"paused": False}, name="resume"),
    path("pace/", views.pace, name="pace"),
    path("difficulty/", views.difficulty, name="difficulty"),
    path("rematch/", views.rematch, name="rematch"),
    path("replay/", replay, name="replay"),
    path("delete/", views.delete, name="delete"),
]

urlpatterns = [
    path("play/<slug:kind>/", views.new, name="new"),
    path("play/<slug:kind>/start/", views.start, name="start"),
    path("games/<int:pk>/", include(one_game)),
]

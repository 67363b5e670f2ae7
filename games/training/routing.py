from django.urls import path

from games.jobs.sockets import FeedConsumer
from games.training.arena.feed import MatchFeed
from games.training.runs.feed import RunFeed

websocket_urlpatterns = [
    path("ws/arena/<int:pk>/", FeedConsumer.as_asgi(feed_class=MatchFeed)),
    path("ws/runs/<int:pk>/", FeedConsumer.as_asgi(feed_class=RunFeed)),
]

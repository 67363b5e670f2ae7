from django.urls import path

from games.jobs.sockets import FeedConsumer
from games.training.arena.feed import MatchFeed

websocket_urlpatterns = [path("ws/arena/<int:pk>/", FeedConsumer.as_asgi(feed_class=MatchFeed))]

from django.urls import path

from games.jobs.sockets import FeedConsumer
from games.play.consumers import GameFeed

websocket_urlpatterns = [path("ws/games/<int:pk>/", FeedConsumer.as_asgi(feed_class=GameFeed))]

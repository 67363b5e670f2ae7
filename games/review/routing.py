from django.urls import path

from games.jobs.sockets import FeedConsumer
from games.review.consumers import ReviewFeed

websocket_urlpatterns = [
    path("ws/games/<int:pk>/review/", FeedConsumer.as_asgi(feed_class=ReviewFeed))
]

from django.urls import path

from games.play.consumers import GameConsumer

websocket_urlpatterns = [path("ws/games/<int:pk>/", GameConsumer.as_asgi())]

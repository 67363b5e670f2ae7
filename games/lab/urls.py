from django.urls import path

from games.lab.explorer import views as explorer

app_name = "lab"
urlpatterns = [
    path("explore/", explorer.explore, name="explorer"),
]

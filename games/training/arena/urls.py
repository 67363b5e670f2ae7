from django.urls import path

from games.training.arena import views

urlpatterns = [
    path("", views.index, name="arena"),
    path("new/<slug:kind>/", views.new, name="arena-new"),
    path("<int:pk>/", views.show, name="arena-match"),
    path("<int:pk>/stop/", views.stop, name="arena-stop"),
    path("<int:pk>/resume/", views.resume, name="arena-resume"),
    path("<int:pk>/delete/", views.delete, name="arena-delete"),
    path("<int:pk>/games/<int:number>/", views.replay, name="arena-game"),
]

from django.urls import path

from games.training.runs import views

urlpatterns = [
    path("new/<slug:kind>/", views.new, name="run-new"),
    path("<int:pk>/", views.show, name="run"),
    path("<int:pk>/update/", views.update, name="run-update"),
    path("<int:pk>/stop/", views.stop, name="run-stop"),
    path("<int:pk>/resume/", views.resume, name="run-resume"),
    path("<int:pk>/keep/", views.keep, name="run-keep"),
    path("<int:pk>/delete/", views.delete, name="run-delete"),
]

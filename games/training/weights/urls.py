from django.urls import path

from games.training.weights import views

urlpatterns = [
    path("", views.index, name="weight-sets"),
    path("new/<slug:kind>/", views.new, name="weight-set-new"),
    path("terms/<slug:kind>/", views.terms, name="weight-set-terms"),
    path("<int:pk>/", views.edit, name="weight-set"),
    path("<int:pk>/download/", views.download, name="weight-set-download"),
    path("<int:pk>/play/", views.play, name="weight-set-play"),
    path("<int:pk>/delete/", views.delete, name="weight-set-delete"),
]

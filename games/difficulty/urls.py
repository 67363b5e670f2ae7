from django.urls import path

from games.difficulty import views

app_name = "difficulty"
urlpatterns = [path("<slug:kind>/", views.edit, name="edit")]

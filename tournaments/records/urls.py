from django.urls import path

from tournaments.records import views

urlpatterns = [path("players/<str:public_id>/games/", views.games, name="games")]

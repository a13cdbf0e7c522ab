from django.urls import path

from ratings.pools import views

urlpatterns = [
    path("open/", views.leaderboard, name="pools"),
    path("open/ratings/<slug:pool>/", views.leaderboard, name="pool"),
    path("desk/register/players/<int:pk>/hide/", views.set_hidden, {"hidden": True}, name="hide_player"),
    path("desk/register/players/<int:pk>/show/", views.set_hidden, {"hidden": False}, name="show_player"),
]

from django.urls import path

from federation.discipline import views

urlpatterns = [
    path("discipline/", views.notices, name="discipline"),
    path("desk/register/players/<int:pk>/status/", views.status, name="player_status"),
    path("desk/register/players/<int:pk>/penalty/", views.add_penalty, name="penalise_player"),
    path("desk/register/arbiters/<int:pk>/penalty/", views.add_penalty, {"of_arbiter": True}, name="penalise_arbiter"),
    path("desk/register/penalties/<int:pk>/", views.penalty, name="penalty"),
    path("desk/register/penalties/<int:pk>/cancel/", views.cancel_penalty, name="cancel_penalty"),
    path("desk/register/awards/<int:pk>/withdraw/", views.withdraw_award, name="withdraw_award"),
    path("desk/register/awards/<int:pk>/restore/", views.restore_award, name="restore_award"),
]

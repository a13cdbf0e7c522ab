from django.urls import path

from tournaments.hall.views import arbiters, check_in

DESK = "desk/competitions/<int:pk>/"

urlpatterns = [
    path("passes/<int:pk>/", check_in.entry_pass, name="entry_pass"),
    path("passes/<int:pk>/code.svg", check_in.pass_code, name="pass_code"),
    path(DESK + "check-in/", check_in.check_in, name="check_in"),
    path(DESK + "walk-in/", check_in.walk_in, name="walk_in"),
    path(DESK + "entries/<int:entry_pk>/move/", check_in.move, name="move_entry"),
    path(DESK + "arbiters/", arbiters.arbiters, name="competition_arbiters"),
    path(DESK + "arbiters/<int:arbiter_pk>/release/", arbiters.release, name="release_arbiter"),
]

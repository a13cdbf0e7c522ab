from django.urls import path

from federation.register.views import clubs, desk, history, public

urlpatterns = [
    path("players/", public.player_search, name="player_search"),
    path("players/<str:public_id>/", public.player, name="player"),
    path("units/", public.units, name="units"),
    path("units/<path:name>/", public.unit, name="unit"),
    path("desk/register/", desk.players, name="register_players"),
    path("desk/register/players/new/", desk.edit_player, name="edit_player"),
    path("desk/register/players/<int:pk>/", desk.edit_player, name="edit_player"),
    path("desk/register/players/<int:pk>/title/", desk.add_award, name="add_award"),
    path("desk/register/awards/<int:pk>/revoke/", desk.revoke_award, name="revoke_award"),
    path("desk/register/arbiters/", desk.arbiters, name="register_arbiters"),
    path("desk/register/arbiters/new/", desk.edit_arbiter, name="edit_arbiter"),
    path("desk/register/arbiters/<int:pk>/", desk.edit_arbiter, name="edit_arbiter"),
    path("desk/register/units/", desk.units, name="register_units"),
    path("desk/register/units/new/", desk.edit_unit, name="edit_unit"),
    path("desk/register/units/<int:pk>/", desk.edit_unit, name="edit_unit"),
    path("desk/register/clubs/", desk.clubs, name="register_clubs"),
    path("desk/register/clubs/new/", desk.edit_club, name="edit_club"),
    path("desk/register/clubs/<int:pk>/", desk.edit_club, name="edit_club"),
    path("desk/register/clubs/<int:pk>/merge/", clubs.merge, name="merge_club"),
    path("desk/register/clubs/<int:pk>/delete/", clubs.delete, name="delete_club"),
    path("desk/register/titles/", desk.titles, name="register_titles"),
    path("desk/register/titles/new/", desk.edit_title, name="edit_title"),
    path("desk/register/titles/<int:pk>/", desk.edit_title, name="edit_title"),
    path("desk/register/players/<int:pk>/changes/<int:former_pk>/undo/", history.undo_change, name="undo_change"),
    path("desk/register/units/<int:pk>/merge/", history.merge_unit, name="merge_unit"),
    path("desk/register/units/<int:pk>/unmerge/", history.undo_unit_merge, name="undo_unit_merge"),
]

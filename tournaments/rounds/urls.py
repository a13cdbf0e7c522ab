from django.urls import path

from tournaments.rounds.views import boards, control_room, desk, public

SECTION = "desk/open/sections/<int:pk>/rounds/"

urlpatterns = [
    path("live/<int:pk>/now/", public.now, name="live_now"),
    path("live/<int:pk>/wall/", public.wall, name="live_wall"),
    path("live/<int:pk>/qr.svg", public.qr_code, name="live_qr"),
    path("live/sections/<int:pk>/", public.section, name="live_section"),
    path("live/sections/<int:pk>/players/<int:no>/", public.card_by_number, name="live_card"),
    path("live/entries/<int:pk>/", public.card, name="entry_card"),
    path("desk/competitions/<int:pk>/hall/", control_room.control_room, name="control_room"),
    path(SECTION, desk.overview, name="play"),
    path(SECTION + "settings/", desk.settings, name="play_settings"),
    path(SECTION + "players/<int:no>/", desk.starter, name="starter"),
    path(SECTION + "undo/", desk.undo, name="undo_round"),
    path(SECTION + "<int:number>/", boards.boards, name="boards"),
]

from django.urls import path

from ratings.ladder.views import desk, public, rooms

urlpatterns = [
    path("open/ladder/", public.leaderboard, name="ladder"),
    path("rooms/<slug:code>/", rooms.room, name="room"),
    *(path(f"rooms/<slug:code>/{a}/", rooms.act, {"action": a}, name=f"room_{a}") for a in ("start", "join", "leave")),
    path("rooms/<slug:code>/games/<int:pk>/", rooms.report, name="report_game"),
    path("rooms/<slug:code>/wall/", rooms.wall, name="wall"),
    path("rooms/<slug:code>/code.svg", rooms.qr_code, name="room_qr"),
    path("desk/ladder/", desk.room_list, name="rooms"),
    path("desk/ladder/new/", desk.new_room, name="new_room"),
    path("desk/ladder/new-site/", desk.new_site, name="new_site"),
    path("desk/ladder/<int:pk>/", desk.room_desk, name="room_desk"),
    path("desk/ladder/<int:pk>/close/", desk.close, name="close_room"),
    path("desk/ladder/<int:pk>/games/<int:game_pk>/", desk.settle, name="settle_game"),
]

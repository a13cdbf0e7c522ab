from django.urls import path

from ratings.rankings.views import desk, public, results

ONE, DESK = "rankings/<slug:code>/", "desk/rankings/of/<slug:code>/"

urlpatterns = [
    path("rankings/", public.ranking_on_a_day, name="rankings"),
    path(ONE, public.ranking_on_a_day, name="ranking"),
    path(ONE + "rows.<slug:extension>", public.rows_download, name="ranking_download"),
    path(ONE + "table/", public.tables, name="ranking_table"),
    path(ONE + "table/<int:number>.xlsx", public.table_file, name="ranking_table_file"),
    path(ONE + "lists/", public.lists, name="ranking_lists"),
    path(ONE + "lists/<int:number>/", public.published_list, name="ranking_list"),
    path(ONE + "lists/<int:number>.<slug:extension>", public.list_download, name="ranking_list_download"),
    path("players/<str:public_id>/points/", results.player_points, name="player_points"),
    path("events/<str:code>/points/", results.event_points, name="event_points"),
    path("desk/rankings/", desk.overview, name="rankings_desk"),
    path("desk/rankings/new/", desk.edit_ranking, name="edit_ranking"),
    path(DESK, desk.detail, name="ranking_desk"),
    path(DESK + "name/", desk.edit_ranking, name="edit_ranking"),
    path(DESK + "table/", desk.edit_table, name="edit_ranking_table"),
    path(DESK + "public/", desk.set_public, name="set_ranking_public"),
    path(DESK + "publish/", desk.publish, name="publish_ranking"),
    path(DESK + "lists/<int:number>/revise/", desk.revise, name="revise_ranking_list"),
    path(DESK + "lists/<int:number>/withdraw/", desk.withdraw, name="withdraw_ranking_list"),
]

from django.urls import path

from tournaments.notices.views import desk, public

urlpatterns = [
    path("notices/", public.notice_list, name="notices"),
    path("notices/<int:pk>/", public.notice, name="notice"),
    path("notices/<int:pk>/files/<int:file_pk>/", public.notice, name="notice_file"),
    path("notices/<int:pk>/share/", public.notice, {"part": "page"}, name="share_notice"),
    path("notices/<int:pk>/share/poster.png", public.notice, {"part": "picture"}),
    path("competitions/<int:pk>/share/", public.share_competition, {"part": "page"}, name="share_competition"),
    path("competitions/<int:pk>/share/poster.png", public.share_competition, {"part": "picture"}),
    path("desk/notices/", desk.notice_list, name="desk_notices"),
    path("desk/notices/new/", desk.write, name="write_notice"),
    path("desk/notices/<int:pk>/", desk.change, name="change_notice"),
    path("desk/notices/<int:pk>/withdraw/", desk.withdraw, name="withdraw_notice"),
    path("desk/competitions/<int:pk>/notices/", desk.notice_list, name="competition_notices"),
    path("desk/competitions/<int:pk>/notices/new/", desk.write, name="write_notice"),
]

from django.urls import include, path, register_converter

from federation.periods import PATTERN, Period
from ratings.views import periods, players, public, rules


class PeriodConverter:
    regex = PATTERN

    def to_python(self, value: str) -> Period:
        return Period.named(value)

    def to_url(self, value: Period | str) -> str:
        return str(value)


register_converter(PeriodConverter, "period")

urlpatterns = [
    path("", public.home, name="home"),
    path("lists/", public.lists, name="lists"),
    path("lists/<period:period>/", public.rating_list, name="list"),
    path("lists/<period:period>.<str:extension>", public.list_download, name="list_download"),
    path("lists/<period:period>/rows.<str:extension>", public.rows_download, name="rows_download"),
    path("players/<str:public_id>/games/", players.games, name="games"),
    path("players/<str:public_id>/<period:period>/", players.calculation, name="calculation"),
    path("rules/", rules.rules_page, name="rules"),
    path("desk/periods/", periods.overview, name="periods"),
    path("desk/periods/<period:period>/", periods.detail, name="period"),
    path("desk/periods/<period:period>/close/", periods.close, name="close_period"),
    path("desk/periods/<period:period>/progress/", periods.progress, name="close_progress"),
    path("desk/periods/<period:period>/sign/", periods.sign_off, name="sign_off"),
    path("desk/periods/<period:period>/unsign/", periods.withdraw_sign_off, name="withdraw_sign_off"),
    path("desk/periods/<period:period>/list.xlsx", periods.workbook, name="period_workbook"),
    path("desk/periods/<period:period>/rename/", periods.rename_opening, name="rename_opening"),
    path("desk/periods/<period:period>/withdraw/", periods.withdraw_opening, name="withdraw_opening"),
    path("", include("ratings.old_lists.urls")),
]

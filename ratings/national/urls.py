from django.urls import path, register_converter

from federation.core.periods import PATTERN, Period
from ratings.national import views
from ratings.national.closing import views as closing
from ratings.national.lists import views as lists
from ratings.national.players import views as players


class PeriodConverter:
    regex = PATTERN

    def to_python(self, value: str) -> Period:
        return Period.named(value)

    def to_url(self, value: Period | str) -> str:
        return str(value)


register_converter(PeriodConverter, "period")

urlpatterns = [
    path("", lists.home, name="home"),
    path("lists/", lists.lists, name="lists"),
    path("lists/<period:period>/", lists.rating_list, name="list"),
    path("lists/<period:period>.<str:extension>", lists.list_download, name="list_download"),
    path("lists/<period:period>/rows.<str:extension>", lists.rows_download, name="rows_download"),
    path("players/<str:public_id>/<period:period>/", players.calculation, name="calculation"),
    path("rules/", views.rules_page, name="rules"),
    path("desk/periods/", closing.overview, name="periods"),
    path("desk/periods/<period:period>/", closing.detail, name="period"),
    path("desk/periods/<period:period>/close/", closing.close, name="close_period"),
    path("desk/periods/<period:period>/progress/", closing.progress, name="close_progress"),
    path("desk/periods/<period:period>/sign/", closing.sign_off, name="sign_off"),
    path("desk/periods/<period:period>/unsign/", closing.withdraw_sign_off, name="withdraw_sign_off"),
    path("desk/periods/<period:period>/list.xlsx", closing.workbook, name="period_workbook"),
    path("desk/periods/<period:period>/rename/", closing.rename_opening, name="rename_opening"),
    path("desk/periods/<period:period>/withdraw/", closing.withdraw_opening, name="withdraw_opening"),
]

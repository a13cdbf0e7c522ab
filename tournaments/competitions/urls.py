from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import HttpResponseBase
from django.urls import path
from django.views.generic import RedirectView

from tournaments.competitions import feeds
from tournaments.competitions.views import calendar, desk, editing, entry_requests, overview, public, squads

SECTION = "desk/open/sections/<int:pk>/"


def moved_to(route: str) -> Callable[..., HttpResponseBase]:
    return RedirectView.as_view(pattern_name=route, permanent=True, query_string=True)


urlpatterns = [
    path("events/", calendar.calendar, name="calendar"),
    path("events.ics", feeds.calendar_feed, name="calendar_feed"),
    path("events.atom", feeds.CompetitionFeed(), name="competition_feed"),
    path("competitions/<int:pk>/", public.competition, name="competition"),
    path("competitions/<int:pk>/regulations/", public.regulations, name="regulations"),
    # Posters, bookmarks and stored messages lead to these.
    path("live/<int:pk>/", moved_to("competition"), name="live"),
    path("open/events/", moved_to("calendar"), name="open_events"),
    path("open/events/<int:pk>/", moved_to("competition")),
    path("open/events/<int:pk>/regulations/", moved_to("regulations")),
    path("desk/events/", login_required(moved_to("competitions"))),
    path("desk/open/", login_required(moved_to("competitions"))),
    path("desk/competitions/", overview.competition_list, name="competitions"),
    path("desk/open/<int:pk>/", overview.competition_desk, name="competition_desk"),
    path("desk/open/<int:pk>/change/", editing.change, name="edit_competition"),
    path("desk/competitions/new/", editing.create, name="new_competition"),
    path("desk/open/<int:pk>/reports/", desk.all_reports, name="competition_reports"),
    path("desk/open/<int:pk>/squad/", squads.squad, name="squad"),
    path("desk/open/<int:pk>/squad/<int:entry_pk>/withdraw/", squads.withdraw, name="withdraw_from_squad"),
    path("desk/open/<int:pk>/squad/<int:entry_pk>/take-back/", squads.take_back, name="take_back_squad"),
    path("desk/open/<int:pk>/squad/club/", squads.add_club, name="add_squad_club"),
    path("desk/open/<int:pk>/requests/", entry_requests.accept_all, name="accept_entry_requests"),
    path("desk/open/requests/<int:pk>/", entry_requests.answer, name="answer_entry_request"),
    path("desk/open/organisers/", desk.organisers, name="organisers"),
    path("desk/open/organisers/<int:pk>/", desk.trust, name="trust_organiser"),
    path(SECTION, desk.entry_list, name="section_entries"),
    path(SECTION + "entries.csv", desk.entry_list, {"extension": "csv"}, name="entries_csv"),
    path(SECTION + "entries.xlsx", desk.entry_list, {"extension": "xlsx"}, name="entries_xlsx"),
    path(SECTION + "add/", desk.add_entry, name="add_entry"),
    path(SECTION + "entries/<int:entry_pk>/remove/", desk.remove_entry, name="remove_entry"),
    path(SECTION + "copy/", desk.copy_entries, name="copy_entries"),
    path(SECTION + "call-off/", desk.call_off, name="call_off_section"),
]

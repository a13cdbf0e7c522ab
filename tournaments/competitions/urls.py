from django.urls import path

from tournaments.competitions.views import desk, entry_requests, public, squads

SECTION = "desk/open/sections/<int:pk>/"

urlpatterns = [
    path("open/events/", public.event_list, name="open_events"),
    path("open/events/<int:pk>/", public.competition, name="competition"),
    path("open/events/<int:pk>/regulations/", public.regulations, name="regulations"),
    path("open/events/<int:pk>/withdraw/", public.withdraw, name="withdraw_entry"),
    path("open/sections/<int:pk>/enter/", public.enter, name="enter_section"),
    path("desk/open/", desk.competition_list, name="competitions"),
    path("desk/open/new/", desk.edit, name="edit_competition"),
    path("desk/open/<int:pk>/", desk.competition_desk, name="competition_desk"),
    path("desk/open/<int:pk>/change/", desk.edit, name="edit_competition"),
    path("desk/competitions/new/", desk.edit, {"is_open": False}, name="new_competition"),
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
    path(SECTION + "check-in/", desk.check_in, name="check_in"),
    path(SECTION + "copy/", desk.copy_entries, name="copy_entries"),
    path(SECTION + "call-off/", desk.call_off, name="call_off_section"),
]

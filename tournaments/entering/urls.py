from django.urls import path

from tournaments.entering.views import claim_codes, desk, entering, places

DESK = "desk/competitions/<int:pk>/"

urlpatterns = [
    path("competitions/<int:pk>/enter/", entering.enter, name="enter"),
    path("competitions/<int:pk>/enter/child/", entering.child, name="enter_child"),
    path("entries/<int:pk>/", places.entry, name="entry"),
    path("entries/<int:pk>/withdraw/", places.withdraw, name="withdraw_entry"),
    path("waiting/<int:pk>/", places.waiting_entry, name="waiting_entry"),
    path("waiting/<int:pk>/accept/", places.accept, name="accept_place"),
    path("waiting/<int:pk>/leave/", places.leave, name="leave_waiting_list"),
    path("portraits/<int:pk>.jpg", places.portrait, name="portrait"),
    path("code/", claim_codes.use, name="use_code"),
    path("desk/claim-codes/", claim_codes.issue, name="claim_codes"),
    path("desk/claim-codes/slips.pdf", claim_codes.print_slips, name="claim_code_slips"),
    path(DESK + "entries/", desk.entry_overview, name="competition_entries"),
    path(DESK + "entries.csv", desk.export_entries, {"extension": "csv"}, name="competition_entries_csv"),
    path(DESK + "entries.xlsx", desk.export_entries, {"extension": "xlsx"}, name="competition_entries_xlsx"),
    path(DESK + "questions/", desk.question_list, name="questions"),
    path(DESK + "questions/<int:question_pk>/", desk.question_list, name="edit_question"),
    path(DESK + "questions/<int:question_pk>/remove/", desk.remove_question, name="remove_question"),
]

from django.urls import include, path

from tournaments.corrections.views import complaints, decisions, people, proposals, public

desk_patterns = [
    path("", decisions.overview, name="corrections"),
    path("<int:pk>/", decisions.detail, name="correction"),
    path("<int:pk>/progress/", decisions.progress, name="correction_progress"),
    path("<int:pk>/commit/", decisions.commit, name="commit_correction"),
    path("<int:pk>/again/", decisions.preview_again, name="preview_again"),
    path("<int:pk>/drop/", decisions.drop, name="drop_correction"),
    path("differences/<int:pk>/", decisions.differences, name="differences"),
    path("verify/", decisions.verify, name="verify_lists"),
    path("events/<int:pk>/versions/<int:number>/", proposals.approval, name="preview_approval"),
    path("events/<int:pk>/void/", proposals.void, name="void_event"),
    path("players/<int:pk>/sex/", proposals.sex, name="correct_sex"),
    path("players/<int:pk>/opening/", proposals.opening_row, name="correct_opening"),
    path("players/<int:pk>/awards/new/", proposals.award, name="correct_award"),
    path("players/<int:pk>/awards/<int:award_pk>/", proposals.award, name="correct_award"),
    path("rulebook/", proposals.rulebook, name="try_rulebook"),
    path("duplicates/", people.queue, name="duplicates"),
    path("duplicates/search/", people.search, name="search_duplicates"),
    path("players/<int:pk>/merge/", people.choose, name="choose_duplicate"),
    path("players/<int:pk>/merge/<int:other_pk>/", people.merge, name="merge_players"),
    path("players/<int:pk>/merge/<int:other_pk>/dismiss/", people.dismiss, name="dismiss_duplicate"),
    path("players/<int:pk>/unmerge/", people.undo, name="undo_merge"),
    path("complaints/", complaints.listing, name="complaints"),
    path("complaints/<int:pk>/", complaints.detail, name="complaint"),
]
urlpatterns = [
    path("mistakes/new/", public.report_mistake, name="report_mistake"),
    path("mistakes/<slug:token>/", public.complaint_status, name="complaint_status"),
    path("lists/<period:period>/revisions/<int:number>/", public.revision_notice, name="revision_notice"),
    path("desk/corrections/", include(desk_patterns)),
]

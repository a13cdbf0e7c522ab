from django.urls import URLPattern, URLResolver, include, path

from tournaments import feeds
from tournaments.views import events, grid, public, reports, restoring, uploads

version_patterns = [
    path("", reports.event_desk, name="report_version"),
    path("sign/", reports.sign, name="sign_report"),
    path("send/", reports.send, name="send_report"),
    path("reopen/", reports.reopen, name="reopen_report"),
    path("approve/", reports.approve, name="approve_report"),
    path("return/", reports.return_report, name="return_report"),
    path("abandon/", reports.abandon, name="abandon_report"),
    path("comment/", reports.comment, name="comment_on_report"),
    path("report.<str:extension>", reports.export, name="export_report"),
]
event_patterns: list[URLPattern | URLResolver] = [
    path("", reports.event_desk, name="event_desk"),
    path("change/", events.change, name="change_event"),
    path("sanction/", events.sanction, name="sanction"),
    path("withdraw/", events.withdraw, name="withdraw_event"),
    path("call-off/", events.call_off, name="call_off_event"),
    path("bring-back/", events.bring_back, name="bring_back_event"),
    path("entries/", events.entry_check, name="entry_check"),
    path("correct/", reports.correct, name="correct_report"),
    path("grid/", grid.grid, name="grid"),
    path("grid/state/", grid.draft_state, name="draft_state"),
    path("grid/candidates/", grid.candidates, name="candidates"),
    path("grid/entries/", grid.read_entries, name="read_entries"),
    path("structure/", grid.structure, name="structure"),
    path("uploads/", uploads.upload, name="upload_report"),
    path("uploads/<int:upload_pk>/", uploads.preview, name="upload_preview"),
    path("uploads/<int:upload_pk>/restore/", restoring.ask, name="restore_draft"),
    path("uploads/<int:upload_pk>/undo/", uploads.undo, name="undo_upload"),
    path("uploads/<int:upload_pk>/original/", uploads.original, name="original_upload"),
    path("versions/<int:number>/", include(version_patterns)),
]
urlpatterns = [
    path("events/", public.calendar, name="calendar"),
    path("events.ics", feeds.calendar_feed, name="calendar_feed"),
    path("events/<str:code>/", public.event, name="event"),
    path("desk/events/", events.event_list, name="desk_events"),
    path("desk/events/new/", events.apply, name="new_event"),
    path("desk/events/entry-check/", events.entry_check, name="entry_check"),
    path("desk/events/template.xlsx", uploads.template, name="report_template"),
    path("desk/events/<int:pk>/", include(event_patterns)),
]

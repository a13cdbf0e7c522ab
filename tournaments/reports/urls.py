from django.urls import path

from tournaments.reports.views import arbiter_records, entry_check, grid, reports, uploads

urlpatterns = [
    path("desk/arbiters/", arbiter_records.work_records, name="work_records"),
    path("desk/arbiters/<int:pk>/", arbiter_records.work_record, name="work_record"),
    path("desk/arbiters/<int:pk>/record.xlsx", arbiter_records.work_record, {"as_file": True}, name="work_record_file"),
    path("desk/events/entry-check/", entry_check.entry_check, name="entry_check"),
    path("desk/events/template.xlsx", uploads.template, name="report_template"),
    path("desk/events/<int:pk>/", reports.event_desk, name="event_desk"),
    path("desk/events/<int:pk>/entries/", entry_check.entry_check, name="entry_check"),
    path("desk/events/<int:pk>/correct/", reports.correct, name="correct_report"),
    path("desk/events/<int:pk>/grid/", grid.grid, name="grid"),
    path("desk/events/<int:pk>/grid/state/", grid.draft_state, name="draft_state"),
    path("desk/events/<int:pk>/grid/candidates/", grid.candidates, name="candidates"),
    path("desk/events/<int:pk>/grid/entries/", grid.read_entries, name="read_entries"),
    path("desk/events/<int:pk>/structure/", grid.structure, name="structure"),
    path("desk/events/<int:pk>/uploads/", uploads.upload, name="upload_report"),
    path("desk/events/<int:pk>/uploads/<int:upload_pk>/", uploads.preview, name="upload_preview"),
    path("desk/events/<int:pk>/uploads/<int:upload_pk>/restore/", uploads.ask, name="restore_draft"),
    path("desk/events/<int:pk>/uploads/<int:upload_pk>/undo/", uploads.undo, name="undo_upload"),
    path("desk/events/<int:pk>/uploads/<int:upload_pk>/original/", uploads.original, name="original_upload"),
    path("desk/events/<int:pk>/versions/<int:number>/", reports.event_desk, name="report_version"),
    path("desk/events/<int:pk>/versions/<int:number>/sign/", reports.sign, name="sign_report"),
    path("desk/events/<int:pk>/versions/<int:number>/send/", reports.send, name="send_report"),
    path("desk/events/<int:pk>/versions/<int:number>/reopen/", reports.reopen, name="reopen_report"),
    path("desk/events/<int:pk>/versions/<int:number>/approve/", reports.approve, name="approve_report"),
    path("desk/events/<int:pk>/versions/<int:number>/return/", reports.return_report, name="return_report"),
    path("desk/events/<int:pk>/versions/<int:number>/abandon/", reports.abandon, name="abandon_report"),
    path("desk/events/<int:pk>/versions/<int:number>/comment/", reports.comment, name="comment_on_report"),
    path("desk/events/<int:pk>/versions/<int:number>/report.<str:extension>", reports.export, name="export_report"),
]

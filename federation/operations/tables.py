from django.utils.translation import gettext_lazy as _

from federation.jobs.models import Job
from federation.web.tables import Buttons, Column, DeskTable
from federation.web.template_tags import moment

# By the first word of a job's kind.
JOB_NAMES = {
    "mail": _("Sending an e-mail"),
    "close": _("Working a list out"),
    "list": _("Making a list's files"),
    "inactivity": _("Warning inactive players"),
    "verify": _("Verifying the lists"),
    "preview": _("Working out a correction's effect"),
    "revise": _("Revising the lists"),
    "sections": _("Taking a step for all sections"),
    "promotions": _("Deciding promotions"),
    "duplicates": _("Looking for duplicate records"),
    "replay": _("Updating open or ladder ratings"),
    "print": _("Making a long PDF"),
    "erasure": _("Finishing an erasure"),
    "backup": _("Nightly backup"),
}
TAGS = {Job.State.RUNNING.value: "submitted", Job.State.FAILED.value: "refused"}


class JobTable(DeskTable):
    kind = Column(_("Job"), note=lambda job: job.key)
    created_at = Column(_("Date"), style="short")
    state = Column(_("State"), tag=lambda job: TAGS.get(job.state, "applied" if job.error else ""))
    error = Column(_("Error"), orderable=False)
    buttons = Buttons("federation/operations/retry_button.html")
    search_fields, search_hint, export_name = ("kind", "key", "error"), _("Search"), "jobs"

    def render_kind(self, record: Job) -> object:
        return JOB_NAMES.get(record.kind.partition("-")[0], record.kind)

    def render_state(self, record: Job) -> object:
        if record.state == Job.State.RUNNING:
            return f"{_('Under way')} {record.progress}%"
        if record.state == Job.State.FAILED:
            return _("Given up")
        return _("Next try %s") % moment(record.available_at) if record.error else _("Waiting for a worker…")

from django.utils.translation import gettext_lazy as _

from federation.jobs.models import Job
from federation.web.tables import Buttons, Column, DeskTable
from federation.web.template_tags import moment

TAGS = {Job.State.RUNNING.value: "submitted", Job.State.FAILED.value: "refused"}


class JobTable(DeskTable):
    kind = Column(_("Job"), note=lambda job: job.key)
    created_at = Column(_("Date"), style="short")
    state = Column(_("State"), tag=lambda job: TAGS.get(job.state, "applied" if job.error else ""))
    error = Column(_("Error"), orderable=False)
    buttons = Buttons("federation/operations/retry_button.html")
    search_fields, search_hint, export_name = ("kind", "key", "error"), _("Search"), "jobs"

    def render_kind(self, record: Job) -> object:
        return record.name

    def render_state(self, record: Job) -> object:
        if record.state == Job.State.RUNNING:
            return f"{_('Under way')} {record.progress}%"
        if record.state == Job.State.FAILED:
            return _("Given up")
        return _("Next try %s") % moment(record.available_at) if record.error else _("Waiting for a worker…")

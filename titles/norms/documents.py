from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from federation.core.pdf import render_pdf
from federation.site.public_url import qr_codes
from federation.web.template_tags import day
from titles.norms import queries
from titles.norms.bilingual import inline, sheet, stacked
from titles.norms.display import announced_table
from titles.norms.models import Announcement


def announcement_pdf(announcement: Announcement) -> bytes:
    event, table = announcement.event, announced_table(announcement)
    facts = [
        (_("Title event"), announcement.get_level_display),
        (_("Category announced on"), day(announcement.announced_on)),
        (_("First day"), day(event.first_day)),
        (_("Rating list"), announcement.list_name or "—"),
        (pgettext_lazy("of an event", "Code"), event.code),
        (_("Version"), announcement.number),
    ]
    head = [*map(stacked, (_("Title"), "Ra", _("Category"), _("Rate"))), *table.games]
    lines = [
        [stacked(line.title), line.standard.average, line.standard.category or "—", line.rate, *line.scores]
        for line in table.lines
    ]
    entries = [
        [no, entry.name, inline(_("Female") if entry.woman else _("Male")), entry.unit, entry.rating or "—"]
        for no, entry in enumerate(announcement.entries, 1)
    ]
    is_current = queries.announcement_of(event) == announcement
    data = {
        **sheet(_("Category and standard scores"), event.name, facts),
        "replaced": "" if is_current else stacked(_("This announcement no longer stands.")),
        "scores": {"heading": inline(_("Standard score, by games played")), "rows": [head, *lines]},
        "note": stacked(_("A win is 1 and a draw 0.5, whatever points the event uses.")),
        "entries": {
            "heading": inline(_("Entry list")),
            "rows": [["", *map(inline, (_("Name"), _("Sex"), _("Unit"), _("Rating")))], *entries],
        },
        **qr_codes.for_document(announcement.get_absolute_url()),
    }
    return render_pdf("titles/norms/announcement.typ", data)

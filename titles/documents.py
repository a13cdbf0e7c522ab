"""The PDFs. Each carries Chinese and English side by side, whatever the language of the page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from federation.figures import with_half
from federation.findings import Finding
from federation.models import Award, Federation
from federation.pdf import render_pdf
from federation.public_url import qr_codes
from federation.template_tags import day
from federation.wording import in_words
from titles import queries
from titles.display import announced_table
from titles.grades import documents as grade_documents
from titles.models import Announcement, Application, Certificate
from titles.wording import ARTICLES


def both(text: Any) -> list[str]:
    """`text` is a lazy string, a title, or a function that gives the words."""
    words: Callable[[], Any] = text if callable(text) else lambda: text
    found = []
    for language in ("zh-hans", "en"):
        with translation.override(language):
            found.append(str(words()))
    return found


def _inline(text: Any) -> str:
    return " ".join(dict.fromkeys(both(text)))


def _stacked(text: Any) -> str:
    return "\n".join(dict.fromkeys(both(text)))


def certificate_facts(certificate: Certificate) -> list[tuple[Any, Any]]:
    figures = certificate.figures
    facts: list[tuple[Any, Any]] = [(_("Player ID"), certificate.player.public_id)]
    if certificate.award:
        dated = [(_("Awarded on"), figures["day"])] if figures["day"] and not certificate.award.hides_day else []
        return [*facts, *dated, (_("Basis"), Award.Basis(figures["basis"]).label)]
    return [
        *facts,
        (_("Last day"), figures["day"]),
        (_("Games"), figures["games"]),
        (_("Score"), with_half(figures["score"])),
        (_("Standard score"), with_half(figures["needed"])),
        (_("Category"), f"{figures['category']} (Ra {figures['average']})"),
    ]


def certificate_pdf(certificate: Certificate) -> bytes:
    if certificate.award and grade_documents.has_grade_design(certificate.award):
        return grade_documents.certificates_pdf([certificate])
    is_title = bool(certificate.award_id)
    heading = both(_("Certificate of Title") if is_title else _("Certificate of Norm"))
    data = {
        "title": f"{heading[0]} {certificate.number}",
        "heading": heading,
        "federation": Federation.objects.get().name,
        "name": certificate.name,
        "pinyin": certificate.latin_name,
        "says": both(_("holds the title of") if is_title else _("has earned a norm for the title of")),
        "awarded": both(certificate.title),
        "event": certificate.figures.get("event", ""),
        "facts": [[_inline(label), _inline(value)] for label, value in certificate_facts(certificate)],
        "number": [_inline(_("Certificate number")), certificate.number],
        "issued": [_inline(_("Issued on")), day(certificate.issued_on)],
        "seal": _inline(_("Signature and seal")),
        "scan": _inline(_("Scan to verify")),
        **qr_codes.for_document(certificate.get_absolute_url()),
    }
    return render_pdf("titles/certificate.typ", data)


def _sheet(title: Any, subtitle: str, facts: list[tuple[Any, Any]]) -> dict[str, Any]:
    return {
        "title": _inline(title),
        "subtitle": subtitle,
        "footer": Federation.objects.get().name,
        "facts": [[_inline(label), _inline(value)] for label, value in facts],
    }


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
    head = [*map(_stacked, (_("Title"), "Ra", _("Category"), _("Rate"))), *table.games]
    lines = [
        [_stacked(line.title), line.standard.average, line.standard.category or "—", line.rate, *line.scores]
        for line in table.lines
    ]
    entries = [
        [no, entry.name, _inline(_("Female") if entry.woman else _("Male")), entry.unit, entry.rating or "—"]
        for no, entry in enumerate(announcement.entries, 1)
    ]
    is_current = queries.announcement_of(event) == announcement
    data = {
        **_sheet(_("Category and standard scores"), event.name, facts),
        "replaced": "" if is_current else _stacked(_("This announcement no longer stands.")),
        "scores": {"heading": _inline(_("Standard score, by games played")), "rows": [head, *lines]},
        "note": _stacked(_("A win is 1 and a draw 0.5, whatever points the event uses.")),
        "entries": {
            "heading": _inline(_("Entry list")),
            "rows": [["", *map(_inline, (_("Name"), _("Sex"), _("Unit"), _("Rating")))], *entries],
        },
        **qr_codes.for_document(announcement.get_absolute_url()),
    }
    return render_pdf("titles/announcement.typ", data)


def _evidence(application: Application) -> list[list[Any]]:
    if application.event_id:
        head = (_("Event"), _("Last day"), _("Rank"))
        return [[*map(_stacked, head)], *([p.name, day(p.last_day), p.rank] for p in application.placings)]
    labels = (_("Event"), _("Last day"), _("Category"), _("Games"), _("Score"), _("Standard score"))
    rows: list[list[Any]] = [[*map(_stacked, labels)]]
    for norm in application.norms.all():
        found = norm.measure
        scores = with_half(found.showing.score), with_half(found.needed or 0)
        rows.append([norm.event.name, day(norm.event.last_day), found.standard.category, found.showing.games, *scores])
    return rows


def _with_article(finding: Finding) -> str:
    article = ARTICLES.get(finding.code)
    return f"{in_words(finding)} [{article.label}]" if article else in_words(finding)


def application_pdf(application: Application) -> bytes:
    player = application.player
    facts = [
        (_("Name"), f"{player.name} {player.latin}"),
        (_("ID"), player.public_id),
        (_("Sex"), player.get_sex_display),
        (_("Birth date"), day(player.birth_date)),
        (_("Unit"), application.unit.name),
        (_("Telephone or e-mail"), application.contact),
        (_("Day of application"), day(application.applied_on)),
        (_("State"), application.get_state_display),
    ]
    conditions = queries.checklist(application) if application.state in Application.OPEN else []
    data = {
        **_sheet(_("Application for a title"), _inline(application.title), facts),
        "evidence": {"heading": _inline(application.basis.label), "rows": _evidence(application)},
        "route": _stacked(application.route) if application.route else "",
        "checklist": [[condition.met, _stacked(partial(_with_article, condition.finding))] for condition in conditions],
        "remarks": [_inline(_("Remarks")), application.statement],
        "signatures": [_inline(role) for role in (_("Player"), _("Unit"), _("Title officer"))],
    }
    return render_pdf("titles/application.typ", data)

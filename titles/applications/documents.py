from functools import partial
from typing import Any

from django.utils.translation import gettext_lazy as _

from federation.core.findings import Finding
from federation.core.numbers import with_half
from federation.core.pdf import render_pdf
from federation.core.wording import in_words
from federation.web.template_tags import day
from titles.applications import queries
from titles.applications.models import Application
from titles.norms.bilingual import inline, sheet, stacked
from titles.norms.wording import ARTICLES


def _evidence(application: Application) -> list[list[Any]]:
    if application.event_id:
        head = (_("Event"), _("Last day"), _("Rank"))
        return [[*map(stacked, head)], *([p.name, day(p.last_day), p.rank] for p in application.placings)]
    labels = (_("Event"), _("Last day"), _("Category"), _("Games"), _("Score"), _("Standard score"))
    rows: list[list[Any]] = [[*map(stacked, labels)]]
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
        **sheet(_("Application for a title"), inline(application.title), facts),
        "evidence": {"heading": inline(application.basis.label), "rows": _evidence(application)},
        "route": stacked(application.route) if application.route else "",
        "checklist": [[condition.met, stacked(partial(_with_article, condition.finding))] for condition in conditions],
        "remarks": [inline(_("Remarks")), application.statement],
        "signatures": [inline(role) for role in (_("Player"), _("Unit"), _("Title officer"))],
    }
    return render_pdf("titles/applications/application.typ", data)

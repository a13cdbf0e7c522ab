from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.forms import ReasonForm
from federation.site.dated_tables.views import editor
from federation.site.permissions import Can
from federation.web.inbox import offers_next
from federation.web.panels import Panel
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved
from ratings.rankings.forms import DayForm, PointsTableForm, PublishForm, RankingForm, RevisionForm
from ratings.rankings.models import EARLIEST, Edition, PointsTable, Ranking
from ratings.rankings.queries import rankings, rows
from ratings.rankings.queries.differences import effect_of
from ratings.rankings.services import editions, tables
from ratings.rankings.wording import SEXES, rules_in_words

TOP = 10


@allowed(Can.SEE_STAFF_PAGES)
def overview(request: UserRequest) -> HttpResponse:
    return render(request, "ratings/rankings/desk.html", {"rankings": Ranking.objects.all()})


@allowed(Can.SEE_STAFF_PAGES)
def detail(request: UserRequest, code: str) -> HttpResponse:
    ranking = get_object_or_404(Ranking, code=code)
    table = ranking.tables.latest("number")
    context = {
        "ranking": ranking,
        "table": table,
        "rules": list(rules_in_words(table)),
        "editions": rankings.current_editions().filter(ranking=ranking)[:100],
        "history": audit.history(ranking)[:20],
    }
    return render(request, "ratings/rankings/detail.html", context)


@allowed(Can.EDIT_RULEBOOK)
def edit_ranking(request: UserRequest, code: str = "") -> HttpResponse:
    def submit(form: RankingForm) -> str:
        tables.save_ranking(request.user, form.instance, form.cleaned_data.get("like"))
        return saved(request, form.instance.desk_url)

    form = bind(RankingForm, request, instance=get_object_or_404(Ranking, code=code) if code else None)
    intro = "" if code else _("It stays private until you confirm its table.")
    return form_page(request, form, submit, title=_("Rename") if code else _("New ranking"), intro=intro)


@allowed(Can.EDIT_RULEBOOK)
def edit_table(request: UserRequest, code: str) -> HttpResponse:
    ranking = get_object_or_404(Ranking, code=code)
    latest = ranking.tables.latest("number")

    def save(form: PointsTableForm) -> tuple[PointsTable, str]:
        return tables.add_table(request.user, ranking, *form.proposal, form.cleaned_data["reason"]), ranking.desk_url

    def effect(form: PointsTableForm) -> Panel:
        rules, host, valid_from = form.proposal
        proposed = PointsTable(host=host)
        proposed.rules = rules
        context = {
            "day": form.day_shown,
            "effect": tables.preview_table(request.user, ranking, *form.proposal, form.day_shown),
            "reached": rankings.current_editions().filter(ranking=ranking, day__gte=valid_from or EARLIEST).count(),
            "rules": list(rules_in_words(proposed)),
        }
        return Panel("ratings/rankings/table_effect.html", context)

    form, file_url = (
        bind(PointsTableForm, request, table=latest),
        reverse("ranking_table_file", args=[code, latest.number]),
    )
    return editor(
        request, form, ranking.tables.all(), save, effect, title=_("Table of points"), intro=ranking, file_url=file_url
    )


@require_POST
@allowed(Can.EDIT_RULEBOOK)
def set_public(request: UserRequest, code: str) -> HttpResponse:
    ranking, seen = get_object_or_404(Ranking, code=code), request.POST.get("confirm", "")
    number = int(seen) if seen.isascii() and seen.isdigit() and len(seen) < 8 else 0
    done = _("The ranking is public.") if seen else _("The ranking is private.")
    return perform(
        request, lambda: tables.set_public(request.user, ranking, bool(seen), number), done, ranking.desk_url
    )


@allowed(Can.CLOSE_PERIODS)
def publish(request: UserRequest, code: str) -> HttpResponse:
    ranking, day_form = (
        get_object_or_404(Ranking, code=code),
        DayForm({"on": request.GET.get("on") or timezone.localdate()}),
    )

    def submit(form: PublishForm) -> str:
        seen = request.POST.get("seen", "")
        edition = editions.publish(request.user, ranking, day_form.day, form.cleaned_data["notice"], seen)
        messages.success(request, _("%s is published.") % edition)
        return edition.get_absolute_url()

    context: dict[str, Any] = {"ranking": ranking, "day_form": day_form, "day": day_form.day}
    try:
        editions.check_day(ranking, day_form.day)
    except RefusalError as refusal:
        context["obstacle"] = str(refusal)
    else:
        draft, before = editions.worked_out(ranking, day_form.day), rankings.edition_before(ranking, day_form.day)
        context |= {"seen": editions.seen_as(draft), "shows_movement": bool(before)}
        context["tops"] = [
            (label, len(draft.rows[sex]), rows.lines(draft.rows[sex][:TOP], before.rows[sex] if before else ()))
            for sex, label in SEXES.items()
        ]
    return form_page(request, bind(PublishForm, request), submit, "ratings/rankings/publish.html", **context)


def _latest_revision(code: str, number: int) -> Edition:
    return get_object_or_404(rankings.editions().filter(ranking__code=code, number=number).order_by("-revision")[:1])


@allowed(Can.CLOSE_PERIODS)
@offers_next
def revise(request: UserRequest, code: str, number: int) -> HttpResponse:
    edition = _latest_revision(code, number)

    def submit(form: RevisionForm) -> str:
        data, seen = form.cleaned_data, request.POST.get("seen", "")
        revised = editions.revise(request.user, edition, data["notice"], data["reason"], seen)
        messages.success(request, _("%s is published.") % revised)
        return revised.get_absolute_url()

    draft = editions.worked_out(edition.ranking, edition.day, edition)
    context = {"edition": edition, "effect": effect_of(edition.rows, draft.rows), "seen": editions.seen_as(draft)}
    form = bind(RevisionForm, request, initial={"notice": edition.notice})
    return form_page(request, form, submit, "ratings/rankings/revise.html", **context)


@allowed(Can.CLOSE_PERIODS)
def withdraw(request: UserRequest, code: str, number: int) -> HttpResponse:
    edition = _latest_revision(code, number)

    def submit(form: ReasonForm) -> str:
        editions.withdraw(request.user, edition, form.cleaned_data["reason"])
        return saved(request, edition.ranking.desk_url)

    intro = _("For a list published by mistake. Its page stays, and gives this reason. Its number is not used again.")
    context = {"title": str(edition), "intro": intro, "button": _("Withdraw the list")}
    return form_page(request, bind(ReasonForm, request), submit, "form_page.html", **context)

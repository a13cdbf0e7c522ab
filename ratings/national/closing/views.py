from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from federation.core.errors import RefusalError
from federation.core.forms import ListField, ReasonForm
from federation.core.periods import Period
from federation.site.permissions import Can
from federation.web.inbox import offers_next
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, bind, download, form_page, perform, saved
from ratings.national import queries
from ratings.national.closing.inputs import awaiting_revision, changed_in_the_register, stale_among, waiting_for
from ratings.national.closing.services import closing, opening, publishing
from ratings.national.closing.services import workbook as workbook_services
from ratings.national.closing.summary import summarise
from ratings.national.closing.tables import RevisionTable
from ratings.national.lists import exports
from ratings.national.models import ListEntry
from ratings.national.signals import period_panels

NAMED = 20


class RenamingForm(ReasonForm):
    name = ListField(label=gettext_lazy("Its right name"))
    field_order = ["name"]


@allowed(Can.CLOSE_PERIODS)
def overview(request: UserRequest) -> HttpResponse:
    period = queries.next_period()
    context = {
        "period": period,
        "draft": queries.pending(period) if period else None,
        "title": _("Publishing ratings"),
        "stale": awaiting_revision(),
    }
    table = RevisionTable(request, queries.current_revisions().select_related("signed_by").order_by("-list_name"))
    return table_page(request, table, "ratings/national/periods.html", **context)


@allowed(Can.CLOSE_PERIODS)
def detail(request: UserRequest, period: Period) -> HttpResponse:
    published = queries.published(period)
    if not published and period != queries.next_period():
        raise Http404
    drafts = publishing.awaiting_sign_off(period)
    shown = drafts or ([published] if published else [])
    is_stale = bool(stale_among(shown))
    changed = sorted(changed_in_the_register(drafts[0])) if is_stale and not published else []
    context = {
        "period": period,
        "changed": ListEntry.objects.filter(revision__in=drafts, player__in=changed[:NAMED]).order_by("public_id"),
        "changed_count": len(changed),
        "unprintable": exports.unprintable_entries(drafts)[:NAMED],
        "published": published,
        "can_be_withdrawn": published and not published.opening_id and opening.can_be_withdrawn(period),
        "drafts": drafts,
        "checksum": publishing.checksum(drafts),
        "is_stale": is_stale,
        "waiting_for": waiting_for(period, drafts) if drafts else None,
        "has_ended": timezone.localdate() > period.last_day,
        "is_due": timezone.localdate() >= period.takes_effect,
        "job": closing.latest_close_job(period),
        "summaries": [summarise(revision) for revision in shown],
        "panels": period_panels.collect(period),
    }
    return render(request, "ratings/national/period.html", context)


@require_POST
@allowed(Can.CLOSE_PERIODS)
def close(request: UserRequest, period: Period) -> HttpResponse:
    back = reverse("period", args=[period])
    return perform(request, lambda: closing.request_close(request.user, period), "", back)


@allowed(Can.CLOSE_PERIODS)
def progress(request: UserRequest, period: Period) -> HttpResponse:
    job = closing.latest_close_job(period)
    if job is None or not job.is_open:
        return HttpResponseClientRefresh()
    return render(request, "ratings/national/progress.html", {"job": job, "period": period})


@require_POST
@allowed(Can.CLOSE_PERIODS)
@offers_next
def sign_off(request: UserRequest, period: Period) -> HttpResponse:
    seen, back = request.POST.get("checksum", ""), reverse("period", args=[period])
    return perform(request, lambda: publishing.sign_off(request.user, period, seen), _("Signed off."), back)


@allowed(Can.CLOSE_PERIODS)
def withdraw_sign_off(request: UserRequest, period: Period) -> HttpResponse:
    def submit(form: ReasonForm) -> str:
        publishing.withdraw_sign_off(request.user, period, form.cleaned_data["reason"])
        return saved(request, reverse("period", args=[period]))

    title = _("Withdraw the sign-off")
    return form_page(request, bind(ReasonForm, request), submit, title=title, intro=period.name, button=title)


@allowed(Can.CLOSE_PERIODS)
def workbook(request: UserRequest, period: Period) -> HttpResponse:
    revision = queries.pending(period) or queries.published(period)
    if revision is None:
        raise Http404
    try:
        data = workbook_services.workbook(revision, request.GET.get("lang", ""))
    except RefusalError as refusal:
        messages.info(request, str(refusal))
        return redirect("period", period)
    return download(data, f"{period}-{revision.state}.xlsx")


@allowed(Can.CLOSE_PERIODS)
def rename_opening(request: UserRequest, period: Period) -> HttpResponse:
    def submit(form: RenamingForm) -> str:
        opening.rename_opening_list(request.user, period, form.cleaned_data["name"], form.cleaned_data["reason"])
        return saved(request, reverse("periods"))

    intro = _("The ratings of %s are published under the new name, and the periods without a game are counted again.")
    title = _("Rename the opening list")
    return form_page(request, bind(RenamingForm, request), submit, title=title, intro=intro % period)


@allowed(Can.CLOSE_PERIODS)
def withdraw_opening(request: UserRequest, period: Period) -> HttpResponse:
    def submit(form: ReasonForm) -> str:
        opening.withdraw_opening_list(request.user, period, form.cleaned_data["reason"])
        return saved(request, reverse("periods"))

    intro = _("The list %s leaves the site. The players stay, with no rating until you import another opening list.")
    title = _("Withdraw the opening list")
    return form_page(request, bind(ReasonForm, request), submit, title=title, intro=intro % period, button=title)

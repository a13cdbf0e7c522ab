from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import quote

from django.contrib import messages
from django.db.models import F
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from federation.audit.caching import cached_page, is_personal
from federation.core.errors import RefusalError
from federation.core.periods import Period
from federation.discipline.queries import penalised_since
from federation.register.models import Sex, Unit
from federation.register.queries.titles import title_names
from federation.site.switches import is_on
from federation.web.panels import Panel, home_panels, unit_panels
from federation.web.views import Page, number_in, page_by_position, page_of, table_download
from ratings.national import queries
from ratings.national.lists import downloads, exports
from ratings.national.lists import queries as list_queries
from ratings.national.lists.forms import VIEWS, ListFilterForm
from ratings.national.models import ListEntry, Revision
from ratings.national.players.calculation import inactivity_warnings

TOP = 10
PAGE = 100
BROWSER_SECONDS = 60
YEAR = 365 * 24 * 3600


def _chosen(request: HttpRequest, period: Period, revisions: Iterable[Revision]) -> Revision:
    """It returns the latest revision, unless the address names another."""
    number = number_in(request, "revision", 0)
    for revision in revisions:
        if revision.list_name == period.name and (revision.number == number if number else revision.is_current):
            return revision
    raise Http404


def _public_page(request: HttpRequest, draw: Callable[[], HttpResponse], seconds: int | None = None) -> HttpResponse:
    response = cached_page(request, draw, seconds=seconds)
    if not is_personal(request):
        patch_cache_control(response, public=True, max_age=BROWSER_SECONDS)
        patch_vary_headers(response, ["Cookie", "Accept-Language"])
    return response


def home(request: HttpRequest) -> HttpResponse:
    # Entries open and close by the clock, which leaves no entry in the audit log.
    return _public_page(request, lambda: _home(request), seconds=BROWSER_SECONDS)


def _home(request: HttpRequest) -> HttpResponse:
    context = {"revision": _latest() if is_on("national") else None, "panels": home_panels.collect(request)}
    return render(request, "federation/web/home.html", context)


def _latest() -> Revision | None:
    return next(reversed(queries.published_revisions()), None)


@home_panels.register(order=10, system="national")
def home_panel(request: HttpRequest) -> Panel | None:
    if (revision := _latest()) is None:
        return None
    best = {sex: list(list_queries.shown(list_queries.listed(revision, sex))[:TOP]) for sex in Sex.values}
    tops = [(sex, list_queries.with_movement(entries, revision, title_names())) for sex, entries in best.items()]
    # A published list never changes, so what has been decided since is said beneath it.
    today, shown = timezone.localdate(), [row.entry.player_id for _sex, rows in tops for row in rows]
    penalised = penalised_since(revision.period.takes_effect, today, shown)
    marked = [(sex, rows, [row.entry for row in rows if row.entry.player_id in penalised]) for sex, rows in tops]
    return Panel("ratings/national/home_panel.html", {"tops": marked})


def lists(request: HttpRequest) -> HttpResponse:
    return render(request, "ratings/national/lists.html", {"revisions": queries.current_revisions().reverse()})


def _links(sex: str, show: str, filters: dict[str, str], revision: int | None) -> dict[str, Any]:
    """They lead to the first page of each other view, with the same filters."""
    kept = "".join(f"&{name}={quote(value, safe='')}" for name, value in filters.items() if value)

    def link(sex: str, show: str | None, revision: int | None = revision) -> str:
        return f"?sex={sex}{f'&show={show}' * bool(show)}{kept}{f'&revision={revision}' * bool(revision)}"

    return {
        "here": link(sex, show),
        "other_list": link(sex, show, None),
        "sexes": [(label, link(each, show), each == sex) for each, label in (("M", _("Men")), ("F", _("Women")))],
        "views": [(label, link(sex, each), (each or "") == show) for each, label in VIEWS.items()],
    }


def rating_list(request: HttpRequest, period: Period) -> HttpResponse:
    return _public_page(request, lambda: _rating_list(request, period))


def _rating_list(request: HttpRequest, period: Period) -> HttpResponse:
    nearby = queries.revisions_of(period.previous, period, period.next)
    current = {revision.period: revision for revision in nearby if revision.is_current}
    revision, titles, language = _chosen(request, period, nearby), title_names(), get_language()
    form = ListFilterForm(request.GET, titles=titles)
    (sex, show, filters), chosen = form.selection(), form.cleaned_data
    revisions = [each for each in nearby if each.list_name == period.name]
    context: dict[str, Any] = {
        "revision": revision,
        "revisions": revisions if len(revisions) > 1 else (),
        "form": form,
        "sex": sex,
        "show": show,
        "links": _links(sex, show, filters, None if revision.is_current else revision.number),
        "selection": _("Download only these rows (%s)") % form.selection_in_words(),
        "extensions": downloads.WRITERS,
        "is_filtered": any(filters.values()) or form.errors,
        "earlier": current.get(period.previous),
        "later": current.get(period.next),
        "checksums": revision.files.filter(language__in=("", language)).values_list("extension", "sha256"),
    }
    entries = list_queries.in_view(list_queries.listed(revision, sex, **filters), revision, show)
    if show == "units":
        context["units"] = list_queries.unit_standings(entries)
    else:
        columns, after, before = list_queries.shown(entries), chosen.get("after") or 0, chosen.get("before") or 0
        page = (
            Page(list(columns[:PAGE])) if show == "gains" else page_by_position(request, columns, PAGE, after, before)
        )
        context.update(page=page, rows=list_queries.with_movement(page.items, revision, titles))
    return render(request, "ratings/national/list.html", context)


def rows_download(request: HttpRequest, period: Period, extension: str) -> HttpResponse:
    """It returns the rows that a list's page shows under its filter, on all of its pages."""
    revision = _chosen(request, period, queries.revisions_of(period))
    if extension not in ("csv", "xlsx"):
        raise Http404
    sex, show, filters = ListFilterForm(request.GET, titles=title_names()).selection()
    entries = list_queries.in_view(list_queries.listed(revision, sex, **filters), revision, show)
    if entries[downloads.MADE_ON_DEMAND :].exists():
        message = _("These are over %s rows. Narrow the filter, or download the whole list.")
        messages.error(request, message % downloads.MADE_ON_DEMAND)
        return redirect(f"{revision.get_absolute_url()}?{request.GET.urlencode()}")
    table = exports.worded_table(entries, PAGE if show == "gains" else None)
    return table_download(
        table, _("%(list)s-r%(number)s-part") % {"list": period, "number": revision.number}, extension
    )


def list_download(request: HttpRequest, period: Period, extension: str) -> HttpResponseBase:
    revision = _chosen(request, period, queries.revisions_of(period))
    if extension not in downloads.WRITERS:
        raise Http404
    try:
        made = downloads.file_for_download(revision, extension, request.LANGUAGE_CODE)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(revision)
    response = FileResponse(
        made.file.open("rb"), as_attachment=True, filename=f"{period}-r{revision.number}.{extension}"
    )
    response["ETag"] = f'"{made.sha256}"'
    if number_in(request, "revision", 0):
        patch_cache_control(response, public=True, immutable=True, max_age=YEAR)
        patch_vary_headers(response, ["Cookie", "Accept-Language"])
    return response


@unit_panels.register(order=10, system="national")
def unit_panel(request: HttpRequest, unit: Unit) -> Panel | None:
    """It returns its rated players of today, whatever unit the list froze for them."""
    latest = queries.current_revisions().last()
    if latest is None:
        return None
    entries = ListEntry.objects.filter(revision=latest, player__unit=unit, rank__isnull=False)
    page = page_of(request, entries.order_by(F("rating").desc(), "public_id"), 100)
    warnings = inactivity_warnings(latest, [entry.player_id for entry in page.items])
    rows = [
        (row, warnings.get(row.entry.player_id))
        for row in list_queries.with_movement(page.items, latest, title_names())
    ]
    return Panel("ratings/national/unit_panel.html", {"latest": latest, "page": page, "rows": rows})

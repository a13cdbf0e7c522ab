from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.translation import get_language

from federation.errors import RefusalError
from federation.models import Sex
from federation.periods import Period
from federation.queries import title_names
from federation.views.base import number_in
from ratings import browsing, queries
from ratings.forms import VIEWS, ListFilterForm
from ratings.models import Revision
from ratings.page_cache import until_revised
from ratings.services import files

TOP = 10
PAGE = 100
YEAR = 365 * 24 * 3600


def _chosen(request: HttpRequest, period: Period, revisions: Iterable[Revision]) -> Revision:
    """The latest revision, unless the address names another."""
    number = number_in(request, "revision", 0)
    for revision in revisions:
        if revision.list_name == period.name and (revision.number == number if number else revision.is_current):
            return revision
    raise Http404


@until_revised
def home(request: HttpRequest) -> HttpResponse:
    revision, titles, tops = queries.current_revisions().last(), title_names(), []
    if revision:
        tops = [
            (sex, browsing.with_movement(browsing.shown(browsing.listed(revision, sex)[:TOP]), revision, titles))
            for sex in Sex.values
        ]
    return render(request, "ratings/home.html", {"revision": revision, "tops": tops})


def lists(request: HttpRequest) -> HttpResponse:
    return render(request, "ratings/lists.html", {"revisions": queries.current_revisions().reverse()})


@until_revised
def rating_list(request: HttpRequest, period: Period) -> HttpResponse:
    nearby = list(queries.revisions_of(period.previous, period, period.next))
    current = {revision.period: revision for revision in nearby if revision.is_current}
    revision, titles = _chosen(request, period, nearby), title_names()
    form = ListFilterForm(request.GET, titles=titles)
    form.is_valid()
    chosen = form.cleaned_data
    sex, show = chosen.get("sex") or Sex.MAN, chosen.get("show", "")
    filters = {name: chosen.get(name, "") for name in ("unit", "title", "activity")}
    entries = browsing.listed(revision, sex, **filters)
    revisions = [each for each in nearby if each.list_name == period.name]
    context: dict[str, Any] = {
        "revision": revision,
        "revisions": revisions if len(revisions) > 1 else (),
        "form": form,
        "sex": sex,
        "show": show,
        "views": VIEWS.items(),
        "extensions": files.WRITERS,
        "is_filtered": any(filters.values()) or form.errors,
        "earlier": current.get(period.previous),
        "later": current.get(period.next),
        "files": revision.files.filter(language__in=["", get_language()]),
    }
    if show == "units":
        context["units"] = browsing.unit_standings(entries)
    elif show == "gains":
        gains = entries.filter(change__gt=0).order_by("-change", "position")[:PAGE]
        context["rows"] = browsing.with_movement(browsing.shown(gains), revision, titles)
    else:
        entries = browsing.new_on(entries, revision) if show == "new" else entries
        context["page"] = browsing.slice_of(entries, PAGE, chosen.get("after") or 0, chosen.get("before") or 0)
        context["rows"] = browsing.with_movement(context["page"].entries, revision, titles)
    return render(request, "ratings/list.html", context)


def list_download(request: HttpRequest, period: Period, extension: str) -> HttpResponseBase:
    revision = _chosen(request, period, queries.revisions_of(period))
    if extension not in files.WRITERS:
        raise Http404
    try:
        made = files.file_for_download(revision, extension, request.LANGUAGE_CODE)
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

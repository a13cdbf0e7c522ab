from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language

from federation import uploads
from federation.errors import RefusalError
from federation.models import Sex
from federation.periods import Period
from federation.views.base import download, number_in
from ratings import browsing, queries
from ratings.forms import VIEWS, ListFilterForm
from ratings.models import Revision
from ratings.services import files

TOP = 10
PAGE = 100


def published_or_404(request: HttpRequest, period: Period) -> Revision:
    """The latest revision, unless the address names another."""
    number = number_in(request, "revision", 0)
    revision = queries.revisions_of(period).filter(number=number).first() if number else queries.published(period)
    if revision is None:
        raise Http404
    return revision


def home(request: HttpRequest) -> HttpResponse:
    revision, tops = queries.current_revisions().last(), []
    if revision:
        tops = [
            (sex, browsing.with_movement(list(browsing.listed(revision, sex)[:TOP]), revision)) for sex in Sex.values
        ]
    return render(request, "ratings/home.html", {"revision": revision, "tops": tops})


def lists(request: HttpRequest) -> HttpResponse:
    return render(request, "ratings/lists.html", {"revisions": queries.current_revisions().reverse()})


def rating_list(request: HttpRequest, period: Period) -> HttpResponse:
    revision, form = published_or_404(request, period), ListFilterForm(request.GET)
    form.is_valid()
    chosen = form.cleaned_data
    sex, show = chosen.get("sex") or Sex.MAN, chosen.get("show", "")
    filters = {name: chosen.get(name, "") for name in ("unit", "title", "activity")}
    entries = browsing.listed(revision, sex, **filters)
    context: dict[str, Any] = {
        "revision": revision,
        "revisions": queries.revisions_of(period) if revision.number != 1 or not revision.is_current else (),
        "form": form,
        "sex": sex,
        "show": show,
        "views": VIEWS.items(),
        "extensions": files.WRITERS,
        "is_filtered": any(filters.values()) or form.errors,
        "floor": revision.rulebook.rules.floor(sex == Sex.WOMAN),
        "earlier": queries.published(period.previous),
        "later": queries.published(period.next),
        "files": revision.files.filter(language__in=["", get_language()]),
    }
    if show == "units":
        context["units"] = browsing.unit_standings(entries)
    elif show == "gains":
        gains = entries.filter(change__gt=0).order_by("-change", "position")[:PAGE]
        context["rows"] = browsing.with_movement(list(gains), revision)
    else:
        entries = browsing.new_on(entries, revision) if show == "new" else entries
        context["page"] = browsing.slice_of(entries, PAGE, chosen.get("after") or 0, chosen.get("before") or 0)
        context["rows"] = browsing.with_movement(context["page"].entries, revision)
    return render(request, "ratings/list.html", context)


def list_download(request: HttpRequest, period: Period, extension: str) -> HttpResponse:
    revision = published_or_404(request, period)
    if extension not in files.WRITERS:
        raise Http404
    try:
        made = files.list_file(revision, extension, request.LANGUAGE_CODE)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(revision)
    response = download(uploads.content(made.file), f"{period}-r{revision.number}.{extension}")
    response["ETag"] = f'"{made.sha256}"'
    return response

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from federation.models import Sex, Title
from federation.periods import Period
from federation.queries import titles_by_code
from federation.views.base import Page, number_in
from ratings import queries
from ratings.models import Entry, Revision

TOP = 10
PAGE = 100


def _entries(revision: Revision, sex: str, first: int, last: int) -> list[tuple[Entry, Title | str]]:
    entries = Entry.objects.filter(revision=revision, sex=sex, position__range=(first, last), listed=True)
    titles = titles_by_code()
    return [(entry, titles.get(entry.title, "")) for entry in entries.order_by("position")]


def home(request: HttpRequest) -> HttpResponse:
    revision = queries.current_revisions().last()
    tops = [(sex, _entries(revision, sex, 1, TOP)) for sex in Sex.values] if revision else []
    return render(request, "ratings/home.html", {"revision": revision, "tops": tops})


def lists(request: HttpRequest) -> HttpResponse:
    return render(request, "ratings/lists.html", {"revisions": queries.current_revisions().reverse()})


def rating_list(request: HttpRequest, period: Period) -> HttpResponse:
    revision = queries.published(period)
    if revision is None:
        raise Http404
    sex = Sex.WOMAN if request.GET.get("sex") == Sex.WOMAN else Sex.MAN
    number = number_in(request, "page")
    entries = _entries(revision, sex, (number - 1) * PAGE + 1, number * PAGE + 1)
    context = {
        "revision": revision,
        "sex": sex,
        "floor": revision.rulebook.rules.floor(sex == Sex.WOMAN),
        "page": Page(entries[:PAGE], number, len(entries) > PAGE),
        "earlier": queries.published(period.previous),
        "later": queries.published(period.next),
    }
    return render(request, "ratings/list.html", context)

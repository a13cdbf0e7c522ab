import re
from collections.abc import Iterator, Sequence
from datetime import date

from django.contrib import messages
from django.db.models import Case, Count, Q, QuerySet, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.core.checksums import checksum_of
from federation.core.forms import ReasonForm
from federation.imports.views.flow import start_page
from federation.register.models import Player, Sex
from federation.register.queries.players import find_players
from federation.register.queries.titles import title_names
from federation.site.permissions import Can
from federation.web.tables import exported
from federation.web.views import UserRequest, allowed, bind, form_page, page_of, perform, saved, table_download
from ratings.imported_lists import queries, services
from ratings.imported_lists.forms import OldListForm, WhoseRowForm
from ratings.imported_lists.importers import OldListImporter
from ratings.imported_lists.models import OldEntry, OldList
from ratings.imported_lists.tables import OldEntryTable, OldListTable

PAGE = 100
NAMESAKES = 10
DOUBTFUL, ERASED = Q(suggested__isnull=False), Q(suggested__status=Player.Status.ERASED)
TO_CHECK_FIRST = Case(When(ERASED, 0), When(DOUBTFUL, 1), When(player=None, then=2), default=3)


def _page(request: HttpRequest, entries: QuerySet[OldEntry]) -> dict[str, object]:
    query, titles = request.GET.get("q", "").strip()[:100], title_names()
    page = page_of(request, entries.filter(Q(name__contains=query) | Q(unit__contains=query)), PAGE)
    return {"page": page, "query": query, "rows": [(each, titles.get(each.title, each.title)) for each in page.items]}


def old_list(request: HttpRequest, day: date) -> HttpResponse:
    found = get_object_or_404(queries.published(), day=day)
    sexes = [sex for sex in Sex.values if found.entries.filter(sex=sex).exists()]
    sex = request.GET.get("sex") if request.GET.get("sex") in sexes else next(iter(sexes), "")
    entries = queries.rows_of(found)
    context = _page(request, entries if request.GET.get("q") else entries.filter(sex=sex))
    return render(
        request, "ratings/imported_lists/list.html", {"old_list": found, "sexes": sexes, "sex": sex, **context}
    )


def _table(found: OldList) -> Iterator[Sequence[object]]:
    titles, sexes = title_names(), dict(Sex.choices)
    yield _("Rank"), _("ID"), _("Name"), _("Sex"), _("Unit"), _("Title"), _("Rating")
    for row in queries.rows_of(found).order_by("-sex", "rank", "pk"):
        title = titles.get(row.title, row.title)
        yield row.rank, row.public_id, row.name, str(sexes[row.sex]), row.unit, title, row.rating


def download(request: HttpRequest, day: date, extension: str) -> HttpResponse:
    if extension not in ("csv", "xlsx"):
        raise Http404
    return table_download(_table(get_object_or_404(queries.published(), day=day)), str(day), extension)


@allowed(Can.CLOSE_PERIODS)
def overview(request: UserRequest) -> HttpResponse:
    table = OldListTable(request, OldList.objects.annotate(rows=Count("entries")).order_by("-day", "-pk"))
    importer, template = OldListImporter(request.user), "ratings/imported_lists/overview.html"
    return exported(request, table) or start_page(request, importer, template, table=table)


@allowed(Can.CLOSE_PERIODS)
def desk(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(OldList, pk=pk)

    def submit(form: OldListForm) -> str:
        services.change(request.user, found, form.cleaned_data["day"], form.cleaned_data["source"])
        return saved(request, found.desk_url)

    counts = found.entries.aggregate(
        men=Count("pk", filter=Q(sex=Sex.MAN)),
        women=Count("pk", filter=Q(sex=Sex.WOMAN)),
        loose=Count("pk", filter=Q(player=None) & ~DOUBTFUL),
        doubtful=Count("pk", filter=DOUBTFUL),
        erased=Count("pk", filter=ERASED),
    )
    entries = queries.rows_of(found).select_related("suggested__unit").order_by(TO_CHECK_FIRST, "-sex", "rank", "pk")
    form = bind(OldListForm, request, initial={"day": found.day, "source": found.source})
    table = OldEntryTable(request, entries)
    context = {"old_list": found, "counts": counts, "rival": services.rival_of(found), "table": table}
    context["publishes"] = checksum_of(_facts(found))
    return exported(request, table) or form_page(request, form, submit, "ratings/imported_lists/desk.html", **context)


def _facts(found: OldList) -> list[object]:
    """Publishing depends on the list's day, and on the public list that it would replace."""
    return [found, services.rival_of(found)]


@require_POST
@allowed(Can.CLOSE_PERIODS)
def publish(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(OldList, pk=pk)
    return perform(request, lambda: services.publish(request.user, found), _("Saved."), found.desk_url, _facts(found))


@require_POST
@allowed(Can.CLOSE_PERIODS)
def confirm(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(OldList, pk=pk)
    rows = [int(key) for key in re.findall(r"[0-9]{1,15}", " ".join(request.POST.getlist("rows")))][: 2 * PAGE]
    return perform(request, lambda: services.confirm(request.user, found, rows), _("Saved."), found.desk_url)


@require_POST
@allowed(Can.CLOSE_PERIODS)
def match_again(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(OldList, pk=pk)

    def match() -> None:
        messages.success(request, _("Rows that found their player: %s.") % services.match_again(request.user, found))

    return perform(request, match, "", found.desk_url)


@allowed(Can.CLOSE_PERIODS)
def remove(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(OldList, pk=pk)

    def submit(form: ReasonForm) -> str:
        services.remove(request.user, found, form.cleaned_data["reason"])
        return saved(request, reverse("old_lists"))

    title = _("Remove this list")
    return form_page(request, bind(ReasonForm, request), submit, title=title, intro=str(found), button=title)


@allowed(Can.CLOSE_PERIODS)
def whose_row(request: UserRequest, pk: int) -> HttpResponse:
    entry = get_object_or_404(OldEntry, pk=pk)

    def submit(form: WhoseRowForm) -> str:
        services.tie(request.user, entry, form.cleaned_data["player"])
        return saved(request, entry.old_list.desk_url)

    # An erased player's ID has to be typed, because it removes the row's name for good.
    proposed = entry.suggested.public_id if entry.suggested and not entry.suggested.is_erased else entry.public_id
    form = bind(WhoseRowForm, request, initial={"player": proposed})
    intro = f"{entry.old_list} · {entry.name} {entry.unit} {entry.rating}"
    context = {"title": _("Whose row is it?"), "intro": intro, "namesakes": find_players(entry.name, NAMESAKES)}
    return form_page(request, form, submit, "ratings/imported_lists/row.html", entry=entry, **context)

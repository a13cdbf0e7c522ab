from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.tables.writer import write_xlsx
from federation.web.views import download, number_in, page_of, table_download
from ratings.rankings import exports
from ratings.rankings.forms import FilterForm
from ratings.rankings.models import Edition, Ranking
from ratings.rankings.points_file import points_rows
from ratings.rankings.queries import rankings
from ratings.rankings.queries import rows as row_queries
from ratings.rankings.queries.differences import effect_of
from ratings.rankings.rules.results import Row
from ratings.rankings.wording import SEXES, rules_in_words

PAGE = 100
MAX_IN_XLSX = 20_000  # a longer one takes too long for a request


def _ranking(request: HttpRequest, code: str) -> Ranking:
    return get_object_or_404(rankings.visible_rankings(request.user), code=code)


def _frame(request: HttpRequest, ranking: Ranking, tab: str) -> dict[str, Any]:
    return {"ranking": ranking, "rankings": rankings.visible_rankings(request.user), "tab": tab, "sexes": SEXES}


def _filtered(
    rows: Sequence[Row], day: date, form: FilterForm, units: Mapping[str, list[int]] | None = None
) -> Sequence[Row]:
    return row_queries.narrowed(rows, day, form.chosen("unit"), form.chosen("age"), form.chosen("q"), units)


def ranking_on_a_day(request: HttpRequest, code: str = "") -> HttpResponse:
    ranking = _ranking(request, code) if code else rankings.visible_rankings(request.user).first()
    if ranking is None:
        return render(request, "ratings/rankings/none.html")
    form = FilterForm(request.GET)
    day, sex = form.day, form.chosen_sex
    table, since = rankings.table_on(ranking, day), form.chosen("since") or rankings.day_to_compare(ranking, day)
    page = page_of(request, _filtered(rankings.cached_rows(table, day, sex), day, form), PAGE)
    earlier = rankings.cached_rows(rankings.table_on(ranking, since), since, sex) if page.items else ()
    context = {
        "form": form,
        "day": day,
        "since": since,
        "sex": sex,
        "table": table,
        "rules": list(rules_in_words(table)),
        "is_ahead": day > timezone.localdate(),
        "page": page,
        "lines": row_queries.lines(page.items, earlier),
        "shows_movement": bool(earlier),
        "latest": rankings.current_editions().filter(ranking=ranking).first(),
    }
    return render(request, "ratings/rankings/ranking.html", _frame(request, ranking, "day") | context)


def _file(by_sex: Mapping[str, Sequence[Row]], units: Mapping[int, str], name: str, extension: str) -> HttpResponse:
    if extension == "csv":
        return table_download(exports.plain_table(by_sex), name, extension)
    if extension != "xlsx":
        raise Http404
    if sum(map(len, by_sex.values())) > MAX_IN_XLSX:
        raise RefusalError(_("These are over %s rows. Download them as CSV.") % MAX_IN_XLSX)
    sheets = {str(SEXES[sex]): exports.worded_table(rows, units) for sex, rows in by_sex.items()}
    return download(write_xlsx(sheets), f"{name}.xlsx")


def rows_download(request: HttpRequest, code: str, extension: str) -> HttpResponse:
    """It returns the rows under the page's filter: of both sexes, unless the address names one."""
    ranking, form = _ranking(request, code), FilterForm(request.GET)
    table, sexes = rankings.table_on(ranking, form.day), [form.chosen_sex] if form.chosen("sex") else list(SEXES)
    by_sex = {sex: _filtered(rankings.cached_rows(table, form.day, sex), form.day, form) for sex in sexes}
    try:
        return _file(by_sex, {}, f"{ranking.code}-{form.day}", extension)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(f"{ranking.get_absolute_url()}?{request.GET.urlencode()}")


def tables(request: HttpRequest, code: str) -> HttpResponse:
    ranking = _ranking(request, code)
    in_force = rankings.table_on(ranking, timezone.localdate())
    versions = ranking.tables.select_related("host")
    table = get_object_or_404(versions, number=number_in(request, "version", in_force.number))
    context = {"table": table, "rules": list(rules_in_words(table)), "versions": versions, "in_force": in_force}
    return render(request, "ratings/rankings/tables.html", _frame(request, ranking, "table") | context)


def table_file(request: HttpRequest, code: str, number: int) -> HttpResponse:
    table = get_object_or_404(_ranking(request, code).tables, number=number)
    return table_download(points_rows(table.rules), f"{code}-v{number}", "xlsx")


def lists(request: HttpRequest, code: str) -> HttpResponse:
    ranking = _ranking(request, code)
    latest = {each.number: each for each in rankings.editions().filter(ranking=ranking).order_by("number", "revision")}
    context = {"page": page_of(request, list(reversed(latest.values())))}
    return render(request, "ratings/rankings/lists.html", _frame(request, ranking, "lists") | context)


def _revisions(request: HttpRequest, code: str, number: int) -> tuple[Edition, list[Edition]]:
    """It returns the latest, unless the address names another; and all of them, the first first."""
    found = list(rankings.editions().filter(ranking=_ranking(request, code), number=number).order_by("revision"))
    wanted = number_in(request, "revision", len(found))
    if not 1 <= wanted <= len(found):
        raise Http404
    return found[wanted - 1], found


def published_list(request: HttpRequest, code: str, number: int) -> HttpResponse:
    edition, revisions = _revisions(request, code, number)
    form = FilterForm(request.GET, units=sorted(edition.units))
    sex, before = form.chosen_sex, rankings.edition_before(edition.ranking, edition.day)
    page = page_of(request, _filtered(edition.rows[sex], edition.day, form, edition.units), PAGE)
    context = {
        "edition": edition,
        "revisions": revisions,
        "form": form,
        "day": edition.day,
        "since": before and before.day,
        "sex": sex,
        "table": edition.table,
        "rules": list(rules_in_words(edition.table)),
        "page": page,
        "lines": row_queries.lines(page.items, before.rows[sex] if before else (), exports.units_of(edition)),
        "shows_movement": bool(before),
    }
    if edition.revision > 1 and page.number == 1:
        context["effect"] = effect_of(revisions[edition.revision - 2].rows, edition.rows)
    return render(request, "ratings/rankings/list.html", _frame(request, edition.ranking, "lists") | context)


def list_download(request: HttpRequest, code: str, number: int, extension: str) -> HttpResponse:
    edition, _all = _revisions(request, code, number)
    name = f"{code}-{number}-r{edition.revision}"
    try:
        if extension == "pdf":
            return download(exports.notice_pdf(edition), f"{name}.pdf")
        return _file({sex: edition.rows[sex] for sex in SEXES}, exports.units_of(edition), name, extension)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(edition)

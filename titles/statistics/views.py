from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from federation.core.tables.writer import write_xlsx
from federation.register.models import Player
from federation.register.queries.players import find_players
from federation.site.permissions import Can
from federation.site.queries import the_federation
from federation.site.switches import is_on
from federation.web.views import UserRequest, allowed, download, table_download
from ratings.national.queries import current_revisions
from ratings.rankings.ages import BANDS
from ratings.rankings.queries import rankings
from titles.statistics import charts
from titles.statistics.forms import ActivityForm, AgeForm, YearForm
from titles.statistics.queries import public, yearly

MAX_COMPARED, MAX_FOUND = 6, 20


def _places(
    request: HttpRequest, places: Sequence[public.ListedPlayer], columns: list[str], **context: Any
) -> HttpResponse:
    if (extension := request.GET.get("download")) in ("csv", "xlsx"):
        rows = [[rank, who.public_id, who.name, who.unit.name, *figures] for rank, who, figures in places]
        return table_download(
            [[_("Rank"), _("ID"), _("Name"), _("Unit"), *columns], *rows], context["title"], extension
        )
    return render(request, "titles/statistics/places.html", {"places": places, "columns": columns, **context})


def most_active(request: HttpRequest) -> HttpResponse:
    form = ActivityForm(request.GET)
    places = public.most_active(form.chosen("year"), form.chosen("sex"), form.chosen("unit"))
    note = _("Games over the board, in the approved events that ended in the year. The first 100 are shown.")
    title = _("The most active players of %s") % form.chosen("year")
    return _places(request, places, [_("Games"), _("Events")], form=form, tab="active", title=title, note=note)


def by_age(request: HttpRequest) -> HttpResponse:
    form, year = AgeForm(request.GET), timezone.localdate().year
    band, source, columns = BANDS[form.chosen("age")], form.chosen("source"), [_("Rating")]
    wanted, title = (form.chosen("sex"), band, form.chosen("unit")), str(band)
    if source != "national":
        places = public.pool_by_age(source, year, *wanted)
    elif revision := current_revisions().last():
        places, year = public.listed_by_age(revision, *wanted), revision.period.takes_effect.year
        title += " · " + _("Rating list %(name)s") % {"name": revision.list_name}
        columns.append(_("Rank on the list"))
    else:
        places = []
    note = _("By the age reached in %s. The first 100 are shown. Players with no birth date on record are not.") % year
    shown = rankings.visible_rankings() if is_on("rankings") else ()
    return _places(request, places, columns, form=form, tab="ages", title=title, note=note, rankings=shown)


def _address(players: Sequence[Player]) -> str:
    return "?" + urlencode([("player", player.public_id) for player in players])


def compare(request: HttpRequest) -> HttpResponse:
    """`q` looks for one more player, and adds the only one that it finds."""
    asked, query = request.GET.getlist("player")[:MAX_COMPARED], request.GET.get("q", "").strip()[:100]
    known = Player.objects.select_related("unit", "merged_into").in_bulk(asked, field_name="public_id")
    named = dict.fromkeys(known[each].kept for each in asked if each in known)
    players = [player for player in named if not player.is_hidden]
    found = [each for each in find_players(query, MAX_FOUND) if not each.is_hidden and each not in players]
    found = found if len(players) < MAX_COMPARED else []
    if len(found) == 1:
        players, found, query = players + found, [], ""
    histories, every_list = list(map(public.ratings_of, players)), public.rating_lists()
    rows = [(each, [history.get(each) for history in histories]) for each in reversed(every_list)]
    context = {
        "tab": "compare",
        "title": _("Compare players"),
        "query": query,
        "players": [(each, _address([other for other in players if other != each])) for each in players],
        "found": [(each, _address([*players, each])) for each in found],
        "has_room": len(players) < MAX_COMPARED,
        "chart": charts.lines(every_list, histories),
        "rows": [row for row in rows if any(row[1])],
    }
    return render(request, "titles/statistics/compare.html", context)


def number_ones(request: HttpRequest) -> HttpResponse:
    shown = rankings.visible_rankings() if is_on("rankings") else ()
    context = {
        "tab": "first",
        "title": _("No. 1 on each list"),
        "lists": public.first_on_lists() if is_on("national") else [],
        "rankings": [(ranking, firsts) for ranking in shown if (firsts := public.first_in_ranking(ranking))],
    }
    return render(request, "titles/statistics/number_ones.html", context)


@allowed(Can.SEE_STAFF_PAGES)
def yearly_figures(request: UserRequest) -> HttpResponse:
    form = YearForm(request.GET)
    year, unit = form.chosen("year"), form.chosen("unit")
    context = {"form": form, "year": year, "unit": unit, "tables": list(yearly.tables(year, unit))}
    return render(request, "titles/statistics/yearly.html", {**context, "notes": yearly.notes()})


@allowed(Can.SEE_STAFF_PAGES)
def yearly_workbook(request: UserRequest) -> HttpResponse:
    form = YearForm(request.GET)
    year, unit = form.chosen("year"), form.chosen("unit")
    sheets = {table.title: table.sheet for table in yearly.tables(year, unit)}
    about = [f"{unit or the_federation()} {year}".strip(), str(timezone.localdate()), *yearly.notes()]
    sheets[_("About these figures")] = [[line] for line in about]
    name = "-".join(map(str, filter(None, [_("Statistics"), year, unit])))
    return download(write_xlsx(sheets), f"{name}.xlsx")

"""This module covers a year's figures for staff, for the whole federation or one unit. The page and the workbook
show the same tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from federation.register.models import Award, Player, Sex, Unit
from federation.register.queries.titles import all_titles, is_grade
from ratings.rankings.ages import AgeBand
from titles.statistics import charts
from titles.statistics.queries.public import played_in
from tournaments.events.models import ArbiterPost, Event, Track

YEARS, MAX_BARS = 5, 12
AGES = [
    AgeBand(*ages)
    for ages in ((None, 8), (9, 10), (11, 12), (13, 14), (15, 16), (17, 18), (19, 35), (36, 49), (50, 59), (60, None))
]


@dataclass(frozen=True)
class YearlyTable:
    title: str
    header: list[str]
    rows: list[list[Any]]
    total: list[Any] | None = None
    chart: charts.Bars | None = None

    @property
    def sheet(self) -> list[list[Any]]:
        return [self.header, *self.rows, *filter(None, [self.total])]


def _table(
    title: str, header: list[str], rows: list[list[Any]], charted: int, summed_from: int | None = 1
) -> YearlyTable:
    chart = charts.bars(header[charted], [(row[0], row[charted]) for row in rows[:MAX_BARS]])
    if summed_from is None or not rows:
        return YearlyTable(title, header, rows, None, chart)
    sums = [sum(column) for column in list(zip(*rows, strict=True))[summed_from:]]
    return YearlyTable(title, header, rows, [_("Total"), *[""] * (summed_from - 1), *sums], chart)


def _count_by(rows: QuerySet[Any, Any], *fields: str) -> Counter[Any]:
    counted = rows.order_by().values_list(*fields).annotate(Count("pk"))
    return Counter({row[0] if len(fields) == 1 else row[:-1]: row[-1] for row in counted})


class Year:
    """Players and awards go by the player's unit today, and events and arbiters' work by the host unit."""

    def __init__(self, year: int, unit: Unit | None) -> None:
        players = Player.objects.filter(Q(unit=unit) if unit else Q(), merged_into=None)
        members = players.filter(status__in=[Player.Status.ACTIVE, Player.Status.RETIRED])
        self.year = year
        self.registered = members.exclude(birth_date__gt=date(year, 12, 31))
        self.active = players.filter(pk__in=played_in(year).values("person"))
        self.awards = Award.objects.filter(awarded_on__year=year, revoked_on=None, player__merged_into=None)
        self.awards = self.awards.filter(Q(player__unit=unit) if unit else Q())
        entrants = played_in(year).filter(Q(report__event__host=unit) if unit else Q())
        held = entrants.values_list("report__event").annotate(Count("pk"), Sum("games"))
        self.entries = {event: entries for event, entries, _sides in held}
        self.games = {event: sides // 2 for event, _entries, sides in held}
        self.events = Event.objects.filter(pk__in=entrants.values("report__event"))
        self.posts = ArbiterPost.objects.filter(event__in=entrants.values("report__event"))

    def awarded(self, grades: bool) -> QuerySet[Award]:
        return self.awards.filter(title__in=[title for title in all_titles() if is_grade(title) == grades])


def _by_year(year: Year, unit: Unit | None) -> YearlyTable:
    rows = []
    for each in (*(Year(number, unit) for number in range(year.year - YEARS + 1, year.year)), year):
        active, held = _count_by(each.active, "sex"), [len(each.games), sum(each.games.values())]
        awarded = [each.awarded(grades).count() for grades in (True, False)]
        rows.append([each.year, active.total(), active[Sex.WOMAN], *held, *awarded, each.posts.count()])
    header = [_("Year"), _("Active players"), _("Of them women"), *_work_columns()]
    return _table(_("By year"), header, rows, charted=1, summed_from=None)


def _work_columns() -> list[str]:
    return [_("Events"), _("Games"), _("Grades awarded"), _("Titles awarded"), _("Arbiters' posts")]


def _band_of(born: date | None, year: int) -> AgeBand | None:
    if born is None:
        return None
    return next(band for band in AGES if band.oldest is None or year - born.year <= band.oldest)


def _by_age(year: Year) -> YearlyTable:
    counts: dict[AgeBand | None, list[int]] = {band: [0] * 6 for band in (*AGES, None)}
    for start, players in ((0, year.registered), (3, year.active)):
        for (born, sex), number in _count_by(players, "birth_date", "sex").items():
            row = counts[_band_of(born, year.year)]
            row[start] += number
            row[start + 1 + (sex == Sex.WOMAN)] += number
    header = [_("Age band"), _("Registered players"), _("Registered men"), _("Registered women")]
    header += [_("Active players"), _("Active men"), _("Active women")]
    rows = [[str(band) if band else _("No birth date"), *row] for band, row in counts.items()]
    return _table(_("Players by age and sex"), header, rows, charted=4)


def _by_unit(year: Year) -> YearlyTable:
    games: Counter[int | None] = Counter()
    for event, host in year.events.values_list("pk", "host"):
        games[host] += year.games.get(event, 0)
    columns = [
        *(_count_by(players, "unit") for players in (year.registered, year.active)),
        *(_count_by(year.events, "host"), games),
        *(_count_by(year.awarded(grades), "player__unit") for grades in (True, False)),
        _count_by(year.posts, "event__host"),
    ]
    names = [*Unit.objects.values_list("pk", "name"), (None, _("No host unit"))]
    rows: list[list[Any]] = [[name, *(column[key] for column in columns)] for key, name in names]
    rows = sorted((row for row in rows if any(row[1:])), key=lambda row: (-row[2], -row[1]))
    header = [_("Unit"), _("Registered players"), _("Active players"), *_work_columns()]
    return _table(_("By unit"), header, rows, charted=2)


def _kind_of(event: Event) -> str:
    if event.track == Track.OPEN:
        return _("Grade events") if event.grades_up_to_id else _("Open events")
    return _("Unrated events") if event.is_unrated else _("Nationally rated events")


def _by_kind(year: Year) -> YearlyTable:
    rows: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for event in year.events.order_by("track"):
        row = rows[_kind_of(event)]
        row[:] = row[0] + 1, row[1] + year.entries.get(event.pk, 0), row[2] + year.games.get(event.pk, 0)
    header = [_("Kind"), _("Events"), _("Participations"), _("Games")]
    return _table(_("Events and games"), header, [[kind, *row] for kind, row in rows.items()], charted=3)


def _by_title(year: Year) -> YearlyTable:
    counts = _count_by(year.awards, "title", "player__sex")
    by_sex = ((title, [counts[title.pk, sex] for sex in Sex.values]) for title in all_titles())
    rows = [[str(title), sum(numbers), *numbers] for title, numbers in by_sex if any(numbers)]
    header = [_("Title"), _("Awards"), _("Men"), _("Women")]
    return _table(_("Grades and titles awarded"), header, rows, charted=1)


def _by_arbiter(year: Year) -> YearlyTable:
    rows: dict[int, list[Any]] = {}
    for post in year.posts.select_related("arbiter", "event"):
        arbiter, event = post.arbiter, post.event
        row = rows.setdefault(arbiter.pk, [arbiter.name, arbiter.public_id, arbiter.get_grade_display(), 0, 0, 0, 0])
        work = (1, int(post.position == 0), (event.last_day - event.first_day).days + 1, year.games.get(event.pk, 0))
        row[3:] = map(sum, zip(row[3:], work, strict=True))
    header = [_("Arbiter"), _("ID"), _("Grade"), _("Events"), _("As chief arbiter"), _("Days on duty"), _("Games")]
    busiest = sorted(rows.values(), key=lambda row: (-row[3], row[1]))
    return _table(_("Arbiters' work"), header, busiest, charted=3, summed_from=None)


def tables(number: int, unit: Unit | None) -> Iterator[YearlyTable]:
    year = Year(number, unit)
    yield from (_by_year(year, unit), _by_age(year))
    if unit is None:
        yield _by_unit(year)
    yield from (_by_kind(year), _by_title(year), _by_arbiter(year))


def notes() -> list[str]:
    return [
        _(
            "Registered players are those in today's register, apart from guests and the deceased. "
            "The register keeps no day of joining, so an earlier year has no figure of its own."
        ),
        _("An active player played a game over the board in an approved event that ended in the year."),
        _("Ladder games and results loaded as ranks alone are not counted. Ages are those reached in the year."),
        _("Players and awards go by the player's unit today. Events, games and arbiters' work go by the host unit."),
    ]

"""Staff get a year's figures, for the whole federation or one unit. The page and the workbook show the same tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Sum, When
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from federation.register.models import Award, Player, Sex, Unit
from federation.register.queries.titles import all_titles, is_grade
from federation.site.switches import is_on
from ratings.rankings.ages import AgeBand
from titles.statistics import charts
from titles.statistics.queries.public import approved_in, played_in
from tournaments.competitions.models import Section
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


@dataclass
class Held:
    """This is a competition with all its sections, or an event that stands alone."""

    first: int  # its first event's key
    host: int | None
    is_open: bool
    entries: Counter[int] = field(default_factory=Counter)  # by the players' unit, where that is asked for
    games: dict[int, int] = field(default_factory=dict)  # by event
    posts: dict[int, list[ArbiterPost]] = field(default_factory=dict)  # by arbiter

    @property
    def unit(self) -> int | None:
        """An open event seldom names a host, so it goes to the unit with the most players in it."""
        if self.host or not self.is_open:
            return self.host
        return min(self.entries, key=lambda unit: (-self.entries[unit], unit))


def _held_in(year: int, by_unit: bool) -> list[Held]:
    entrants, reports = played_in(year), approved_in(year)
    sides = dict(entrants.values_list("report").annotate(Sum("games")))
    competitions = dict(Section.objects.filter(event__in=reports.values("event")).values_list("event", "competition"))
    found: dict[tuple[str, int], Held] = {}
    of_report, of_event = {}, {}
    events = reports.order_by("event__track", "event_id").values_list("pk", "event", "event__host", "event__track")
    for report, event, host, track in (each for each in events if each[0] in sides):
        key = ("competition", competitions[event]) if event in competitions else ("event", event)
        held = of_report[report] = of_event[event] = found.setdefault(key, Held(event, host, track == Track.OPEN))
        held.games[event] = sides[report] // 2
    for (report, unit), entries in _count_by(entrants, "report", "player__unit").items() if by_unit else ():
        of_report[report].entries[unit] += entries
    for post in ArbiterPost.objects.filter(event__in=reports.values("event")).select_related("arbiter", "event"):
        if post.event_id in of_event:
            of_event[post.event_id].posts.setdefault(post.arbiter_id, []).append(post)
    return list(found.values())


def _work(held: list[Held]) -> tuple[int, int, int]:
    """It returns the numbers of competitions, games and arbiters' posts."""
    return len(held), sum(sum(each.games.values()) for each in held), sum(len(each.posts) for each in held)


class Year:
    """Players and awards go by the player's unit today, and events and arbiters' work by `Held.unit`."""

    def __init__(self, year: int, unit: Unit | None, is_detailed: bool = False) -> None:
        players = Player.objects.filter(Q(unit=unit) if unit else Q(), merged_into=None)
        members = players.filter(status__in=[Player.Status.ACTIVE, Player.Status.RETIRED])
        self.year = year
        self.registered = members.exclude(birth_date__gt=date(year, 12, 31))
        played = played_in(year)
        aliases = Player.objects.filter(Exists(played.filter(player=OuterRef("pk"))), merged_into__isnull=False)
        self.active = players.filter(pk__in=played.values("player").union(aliases.values("merged_into"), all=True))
        self.awards = Award.objects.filter(awarded_on__year=year, revoked_on=None, player__merged_into=None)
        self.awards = self.awards.filter(Q(player__unit=unit) if unit else Q())
        self.held = [
            each for each in _held_in(year, is_detailed or unit is not None) if unit is None or each.unit == unit.pk
        ]

    @cached_property
    def census(self) -> list[Counter[tuple[int, int, str]]]:
        """It counts the registered and the active players by unit, place in `AGES` and sex, in one pass each."""
        bands = (When(AgeBand(None, band.oldest).born(self.year), then=place) for place, band in enumerate(AGES[:-1]))
        band = Case(*bands, When(birth_date=None, then=len(AGES)), default=len(AGES) - 1)
        return [_count_by(each.annotate(band=band), "unit", "band", "sex") for each in (self.registered, self.active)]

    def awarded(self, grades: bool) -> QuerySet[Award]:
        return self.awards.exclude(title__in=[title for title in all_titles() if is_grade(title) != grades])


def _by_year(year: Year, unit: Unit | None) -> YearlyTable:
    rows = []
    for each in (*(Year(number, unit) for number in range(year.year - YEARS + 1, year.year)), year):
        active, (events, games, posts) = _count_by(each.active, "sex"), _work(each.held)
        awarded = [each.awarded(grades).count() for grades in _award_columns()]
        rows.append([each.year, active.total(), active[Sex.WOMAN], events, games, *awarded, posts])
    header = [_("Year"), _("Active players"), _("Of them women"), *_work_columns()]
    return _table(_("By year"), header, rows, charted=1, summed_from=None)


def _work_columns() -> list[str]:
    return [_("Events"), _("Games"), *_award_columns().values(), _("Arbiters' posts")]


def _award_columns() -> dict[bool, str]:
    """The key says whether a column counts grades."""
    return ({True: _("Grades awarded")} if is_on("grades") else {}) | {False: _("Titles awarded")}


def _by_age(year: Year) -> YearlyTable:
    counts: dict[AgeBand | None, list[int]] = {band: [0] * 6 for band in (*AGES, None)}
    for start, census in zip((0, 3), year.census, strict=True):
        for (_unit, place, sex), number in census.items():
            row = counts[[*AGES, None][place]]
            row[start] += number
            row[start + 1 + (sex == Sex.WOMAN)] += number
    header = [_("Age band"), _("Registered players"), _("Registered men"), _("Registered women")]
    header += [_("Active players"), _("Active men"), _("Active women")]
    rows = [[str(band) if band else _("No birth date"), *row] for band, row in counts.items()]
    return _table(_("Players by age and sex"), header, rows, charted=4)


def _by_unit(year: Year) -> YearlyTable:
    held: dict[int | None, list[Held]] = defaultdict(list)
    for each in year.held:
        held[each.unit].append(each)
    players: list[Counter[int | None]] = [Counter(), Counter()]
    for by_unit, census in zip(players, year.census, strict=True):
        for (unit, _band, _sex), number in census.items():
            by_unit[unit] += number
    awards = [_count_by(year.awarded(grades), "player__unit") for grades in _award_columns()]
    rows: list[list[Any]] = []
    for key, name in [*Unit.objects.values_list("pk", "name"), (None, _("No host unit"))]:
        events, games, posts = _work(held[key])
        rows.append([name, *(each[key] for each in players), events, games, *(each[key] for each in awards), posts])
    rows = sorted((row for row in rows if any(row[1:])), key=lambda row: (-row[2], -row[1]))
    header = [_("Unit"), _("Registered players"), _("Active players"), *_work_columns()]
    return _table(_("By unit"), header, rows, charted=2)


def _kind_of(event: Event) -> str:
    if event.grades_up_to_id and is_on("grades"):
        return _("Grade events")
    if not event.shows_ratings:
        return _("Other")
    if event.track == Track.OPEN:
        return _("Open events")
    return _("Unrated events") if event.is_unrated else _("Nationally rated events")


def _by_kind(year: Year) -> YearlyTable:
    rows: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    events = Event.objects.in_bulk([held.first for held in year.held])
    for held in year.held:
        row = rows[_kind_of(events[held.first])]
        row[:] = row[0] + 1, row[1] + held.entries.total(), row[2] + sum(held.games.values())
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
    for held in year.held:
        for key, posts in held.posts.items():
            arbiter, events = posts[0].arbiter, [post.event for post in posts]
            row = rows.setdefault(key, [arbiter.name, arbiter.public_id, arbiter.get_grade_display(), 0, 0, 0, 0])
            days = {day for each in events for day in range(each.first_day.toordinal(), each.last_day.toordinal() + 1)}
            is_chief = any(post.position == 0 for post in posts)
            work = (1, int(is_chief), len(days), sum(held.games[event.pk] for event in events))
            row[3:] = map(sum, zip(row[3:], work, strict=True))
    header = [
        _("Arbiter"),
        _("ID"),
        _("Arbiter grade"),
        _("Events"),
        _("As chief arbiter"),
        _("Days on duty"),
        _("Games"),
    ]
    busiest = sorted(rows.values(), key=lambda row: (-row[3], row[1]))
    return _table(_("Arbiters' work"), header, busiest, charted=3, summed_from=None)


def tables(number: int, unit: Unit | None) -> Iterator[YearlyTable]:
    year = Year(number, unit, is_detailed=True)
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
        _("Only the games of reported events are counted. Ages are those reached in the year."),
        _("Players and awards go by the player's unit today. Events, games and arbiters' work go by the host unit."),
        _("A competition that an organiser held with no host goes to the unit with the most players in it."),
        _("A competition counts once, however many sections it has."),
    ]

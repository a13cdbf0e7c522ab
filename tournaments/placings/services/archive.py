"""This module covers old results as ranks alone. They reach the rankings and nothing else, and the file is not kept."""

import io
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.findings import UnreadableError, errors_in
from federation.core.models import User
from federation.core.names import name_key
from federation.core.tables.dates import read_date
from federation.core.tables.writer import write_csv
from federation.core.wording import in_words
from federation.imports.table import FileRow, read_table
from federation.register.models import Player
from federation.register.queries.units import find_unit
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.national.closing.digests import digest
from ratings.rankings.models import ARCHIVE, EARLIEST, RankedEvent
from ratings.rankings.points_file import read_level, read_ranks
from ratings.rankings.queries import rankings
from ratings.rankings.services import events as ranked_events
from tournaments.crosstable.draft import MAX_PLAYERS, Row
from tournaments.events.models import Event
from tournaments.events.queries import approved_report
from tournaments.reports.matching import match_rows

HEADERS = {
    "event": ("赛事", "赛事名称", "比赛", "比赛名称"),
    "last_day": ("结束日期", "日期", "比赛日期", "date", "end"),
    "level": ("级别", "积分级别", "赛事级别", "赛事等级"),
    "host": ("承办单位", "主办单位"),
    "rank": ("名次", "排名", "place"),
    "id": ("编号",),
    "name": ("姓名",),
    "unit": ("单位",),
}
FAULTS_SHOWN = 30


@dataclass
class LoadedRanks:
    events: list[tuple[RankedEvent, str]] = field(default_factory=list)  # each new, replaced or unchanged
    warnings: list[str] = field(default_factory=list)


def loaded() -> QuerySet[RankedEvent]:
    return rankings.current_events().filter(code__startswith=ARCHIVE).exclude(level="").order_by("-last_day", "name")


def as_text(data: bytes) -> str:
    """It returns any file as CSV, which a page can hold and a person can fix."""
    table, text = read_table(data, "", HEADERS, ["rank", "name"]), io.StringIO()
    if line := next((line for line in table.lines if line.overflows), None):
        raise RefusalError(_("Line %s has more cells than the header.") % line.place)
    columns = [name for name in HEADERS if name in table.columns]
    write_csv([columns, *([line.values.get(name, "") for name in columns] for line in table.lines)], text)
    return text.getvalue()


def _heading(line: FileRow, defaults: Mapping[str, str]) -> tuple[str, date, str, str]:
    name, day, level, host = (line.values.get(key) or defaults.get(key, "") for key in list(HEADERS)[:4])
    if line.overflows:
        raise RefusalError(_("It has more cells than the header."))
    if not (name and day and level) or len(name) > 200:
        raise RefusalError(_("Give the event's name, its last day and its level."))
    if not EARLIEST <= (last_day := read_date(day)) <= timezone.localdate():
        raise RefusalError(_("The last day must be from 1950 to today."))
    return name, last_day, read_level(level), host


def _placings(
    lines: list[tuple[FileRow, int]], skips_unknown: bool, faults: list[str], warnings: list[str]
) -> dict[int, int]:
    """It returns each player's rank."""
    rows = [
        Row(no, line.values["name"], line.values.get("id", ""), line.values.get("unit", ""), rank)
        for no, (line, rank) in enumerate(lines, 1)
    ]
    ranks: dict[int, int] = {}
    for (line, rank), match in zip(lines, match_rows(rows).values(), strict=True):
        where, errors = _("line %s") % line.place, errors_in(match.findings)
        if match.player and match.player.pk not in ranks:
            ranks[match.player.pk] = rank
        elif match.player:
            faults.append(f"{where}: " + _("%s stands twice in this event.") % match.player)
        elif errors and errors[0].code == "unknown_player":
            unknown = f"{where}: " + _("%s is not in the register.") % f"{match.row.name} {match.row.id}".strip()
            (warnings if skips_unknown else faults).append(unknown)
        else:
            faults.append(f"{where}: {in_words(errors[0]) if errors else _('The name is missing.')}")
    return ranks


def code_of(name: str, last_day: date) -> str:
    return ARCHIVE + digest([name_key(name), last_day])[:12]


def loaded_as(event: Event) -> RankedEvent | None:
    """It returns the loaded ranks that the event's report will replace."""
    return loaded().filter(code=code_of(event.name, event.last_day)).first()


def _version(name: str, last_day: date, level: str, host: str, ranks: Mapping[int, int]) -> RankedEvent:
    """Its name and its last day identify it, so that loading it again replaces it."""
    unit = find_unit(host) if host else None
    if host and not unit:
        raise RefusalError(_("The unit %s is not in the register.") % host)
    twins = Event.objects.filter(last_day=last_day).exclude(sanction__in=Event.ENDED)
    if twin := next((event for event in twins if name_key(event.name) == name_key(name)), None):
        raise RefusalError(_("The site already has this event, as %s. Give it its level there.") % twin.code)
    code, placings = code_of(name, last_day), ((rank, key) for key, rank in ranks.items())
    return ranked_events.version_of(
        code, name, last_day, ranked_events.known_level(level), unit.pk if unit else None, placings
    )


def _read(data: bytes, defaults: Mapping[str, str], skips_unknown: bool, warnings: list[str]) -> list[RankedEvent]:
    table = read_table(data, "", HEADERS, ["rank", "name"])
    warnings += table.warnings
    by_event: dict[tuple[str, date, str, str], list[tuple[FileRow, int]]] = defaultdict(list)
    faults: list[str] = []
    for line in table.lines:
        try:
            by_event[_heading(line, defaults)].append((line, read_ranks(line.values["rank"])[0]))
        except (RefusalError, UnreadableError) as fault:
            why = in_words(fault.finding) if isinstance(fault, UnreadableError) else fault
            faults.append(f"{_('line %s') % line.place}: {why}")
    events: dict[str, RankedEvent] = {}
    for heading, lines in by_event.items():
        try:
            if len(lines) > MAX_PLAYERS:
                raise RefusalError(_("A report has at most %(most)s players.") % {"most": MAX_PLAYERS})
            event = _version(*heading, _placings(lines, skips_unknown, faults, warnings))
            if events.setdefault(event.code, event) is not event:
                raise RefusalError(_("Its lines give it different levels or hosts."))
        except RefusalError as refusal:
            faults.append(f"{heading[0]}: {refusal}")
    if faults:
        raise RefusalError("\n".join([_("Nothing was loaded. Faults: %s.") % len(faults), *faults[:FAULTS_SHOWN]]))
    return list(events.values())


def _with_other_sex(new: RankedEvent, old: RankedEvent) -> RankedEvent:
    """Men's and women's ranks often come in two files, so a file replaces only the sexes that it has."""
    sexes = Player.objects.filter(pk__in=new.players).values("sex")
    others = set(Player.objects.filter(pk__in=old.players).exclude(sex__in=sexes).values_list("pk", flat=True))
    if not others:
        return new
    kept = [placing for placing in zip(old.ranks, old.players, strict=True) if placing[1] in others]
    placings = [*kept, *zip(new.ranks, new.players, strict=True)]
    return ranked_events.version_of(new.code, new.name, new.last_day, new.level, new.host_id or old.host_id, placings)


@transaction.atomic
def load(actor: User, data: bytes, defaults: Mapping[str, str], skips_unknown: bool = False) -> LoadedRanks:
    """`defaults` stand for the event's columns where the file has none."""
    require(actor, Can.REVIEW_REPORTS)
    site.lock()
    outcome = LoadedRanks()
    for read in _read(data, defaults, skips_unknown, outcome.warnings):
        old = loaded().filter(code=read.code).first()
        event = _with_other_sex(read, old) if old else read
        if has_changed := ranked_events.record(event):
            audit.record(actor, gettext_noop("Loaded old results as ranks"), event, level=event.level)
        only_adds = old is None or (old.level == event.level and len(event.players) == len(old.players + read.players))
        outcome.events.append((event, "unchanged" if not has_changed else "new" if only_adds else "replaced"))
    return outcome


@transaction.atomic
def preview(actor: User, data: bytes, defaults: Mapping[str, str], skips_unknown: bool) -> LoadedRanks:
    outcome = load(actor, data, defaults, skips_unknown)
    transaction.set_rollback(True)
    return outcome


@transaction.atomic
def remove(actor: User, event: RankedEvent, reason: str) -> None:
    require(actor, Can.REVIEW_REPORTS)
    site.lock()
    if ranked_events.record(ranked_events.version_of(event.code, event.name, event.last_day, "", None, ())):
        audit.record(actor, gettext_noop("Removed old results"), event, reason)


def follow_report(actor: User, event: Event) -> RankedEvent | None:
    """An event counts once, so an approved report replaces the ranks loaded under its name and last day.

    They come back if it is voided, or corrected to another name or day. It returns those that it has just replaced.
    """
    code = code_of(event.name, event.last_day) if approved_report(event) else None
    for emptied in rankings.current_events().filter(code__startswith=ARCHIVE, replaced_by=event.code):
        if emptied.code != code:
            _restore(actor, emptied)
    if code is None or (old := loaded_as(event)) is None:
        return None
    emptied = ranked_events.version_of(old.code, old.name, old.last_day, "", None, ())
    emptied.replaced_by = event.code
    ranked_events.record(emptied)
    audit.record(actor, gettext_noop("Replaced old results by an event's report"), old, event=event.code)
    return old


def _restore(actor: User, emptied: RankedEvent) -> None:
    for twin in Event.objects.filter(last_day=emptied.last_day):
        if code_of(twin.name, twin.last_day) == emptied.code and approved_report(twin):
            RankedEvent.objects.filter(pk=emptied.pk).update(replaced_by=twin.code)
            return
    old = RankedEvent.objects.filter(code=emptied.code, is_current=False).latest("pk")
    placings = zip(old.ranks, old.players, strict=True)
    ranked_events.record(ranked_events.version_of(old.code, old.name, old.last_day, old.level, old.host_id, placings))
    audit.record(actor, gettext_noop("Restored old results"), old, event=emptied.replaced_by)

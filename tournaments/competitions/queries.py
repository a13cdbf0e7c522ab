"""This module finds sections and their entry lists."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.accounts.models import Claim, Role
from federation.core.findings import Finding
from federation.core.models import User
from federation.register.models import Player
from federation.site.switches import is_on
from ratings.national.engine.records import System
from ratings.pools.queries import players
from tournaments.checks.eligibility import Condition
from tournaments.competitions.admission import AdmissionVerdict, judge_for, judged
from tournaments.competitions.models import Competition, Entry, Section, WaitingEntry
from tournaments.competitions.signals import absent_entries, entry_closings
from tournaments.crosstable.draft import Row
from tournaments.events.models import Event, Report
from tournaments.events.queries import latest_report
from tournaments.reports.matching import Match
from tournaments.reports.signals import alias_sources, field_checks
from tournaments.reports.tracks.handlers import handler_for


def all_sections() -> QuerySet[Section]:
    return Section.objects.select_related("event", "competition", "lowest", "highest")


def sections_on(competition: Competition) -> QuerySet[Section]:
    """Those that were called off, refused or voided are left out."""
    return all_sections().filter(competition=competition.pk).exclude(event__sanction__in=Event.ENDED).order_by("pk")


def sections_of(competition: Competition) -> QuerySet[Section]:
    return all_sections().filter(competition=competition).annotate(entered=Count("entries")).order_by("pk")


def sections_to_come() -> QuerySet[Section]:
    """It returns those that are on, have not ended, and whose results have not been sent."""
    sent = Report.objects.filter(event=OuterRef("event"), sent_at__isnull=False)
    on = Section.objects.filter(event__sanction=Event.Sanction.GRANTED, event__last_day__gte=timezone.localdate())
    return on.filter(~Exists(sent))


def sections_before_closing() -> QuerySet[Section]:
    return sections_to_come().filter(competition__entries_close_at__gt=timezone.now())


def sections_taking_entries() -> QuerySet[Section]:
    """In any other, only those who run the competition can add a player."""
    opened = sections_before_closing().exclude(competition__entries_open_at__gt=timezone.now())
    return opened.filter(*(~closing() for closing in entry_closings.all()))


def sections_before_draw() -> QuerySet[Section]:
    """Their waiting lists move, even after entries have closed. Any other's list rests, and holds no place."""
    return sections_to_come().filter(*(~closing() for closing in entry_closings.all()))


def all_waiting() -> QuerySet[WaitingEntry]:
    people = ("player__unit", "player__merged_into__unit", "account", "added_by", "signup__grade")
    return WaitingEntry.objects.select_related("competition", "section__event", "unit", "club", "squad_unit", *people)


def with_positions(waiting: QuerySet[WaitingEntry]) -> QuerySet[WaitingEntry]:
    """Those who already have an offer are no longer ahead of anyone."""
    ahead = WaitingEntry.objects.filter(
        section=OuterRef("section"), pk__lte=OuterRef("pk"), offered_until=None, is_skipped=False
    )
    position = ahead.order_by().values("section").annotate(count=Count("pk")).values("count")
    is_moving = Exists(sections_before_draw().filter(pk=OuterRef("section")))
    return waiting.annotate(position=Subquery(position), is_moving=is_moving)


def takes_entries(section: Section) -> bool:
    return bool(section.competition.entries_close_at) and sections_taking_entries().filter(pk=section.pk).exists()


def entry_of(competition: Competition, player: Player) -> Entry | None:
    return competition.entries.filter(player__in=players.with_aliases([player.pk])).select_related("section").first()


def accounts_following(entries: QuerySet[Entry] | QuerySet[WaitingEntry]) -> QuerySet[User]:
    """The families of these entries, and the coaches and units' officers whose squads they are in."""
    kept = players.survivors(filter(None, entries.values_list("player", flat=True))).values()
    families = Claim.objects.filter(state=Claim.State.CONFIRMED, player__in=list(kept)).values("user")
    leaders = Role.objects.filter(Q(club__in=entries.values("club")) | Q(unit__in=entries.values("squad_unit")))
    unverified = entries.filter(player=None).values("account")
    return User.objects.filter(Q(pk__in=families) | Q(pk__in=leaders.values("user")) | Q(pk__in=unverified))


def all_entries() -> QuerySet[Entry]:
    return Entry.objects.select_related("player__unit", "player__merged_into__unit", "unit", "club", "signup__grade")


def entry_list(section: Section) -> list[tuple[Entry, Player, AdmissionVerdict]]:
    """It goes by rating, as a pairing program seeds them."""
    # Two records may have been merged since they were entered.
    entries = list({each.person.pk or -each.pk: each for each in all_entries().filter(section=section)}.values())
    judge = judge_for(section, [entry.person.pk for entry in entries if entry.player])
    rows = [(entry, entry.person, judge(entry.person, entry.birth_date, entry.stated_grade)) for entry in entries]
    return sorted(rows, key=lambda row: -row[2].rating)


def conditions_of(section: Section) -> list[Condition]:
    """These are what approval will ask of a national section. Those of its entries who can play stand for the field."""
    event = section.event
    if not event.feeds_lists or event.sanction in Event.ENDED or latest_report(event).state != Report.State.DRAFT:
        return []
    if not (section.competition.entries_close_at or section.entries.exists()):
        return []
    absent = {key for source in absent_entries.all() for key in source(section)}
    field = [player for entry, player, verdict in entry_list(section) if not (verdict.is_barred or entry.pk in absent)]
    handler = handler_for(event)
    matches = [Match(Row(no, each.name), each if each.pk else None, each.unit.name) for no, each in enumerate(field, 1)]
    of_field = handler.conditions_of_field(event, matches, System(event.system)) if matches else []
    return [*of_field, *handler.conditions_of_event(event)]


def entry_table(section: Section) -> Iterator[Sequence[object]]:
    shown = (is_on("grades"), section.event.shows_ratings, section.event.pseudonymous)
    yield (_("No."), _("ID"), _("Name"), _("Unit"), _("Sex"), *compress((_("Grade"), _("Rating"), _("Alias")), shown))
    for no, (entry, player, verdict) in enumerate(entry_list(section), 1):
        person = (player.public_id, player.name, player.unit.name, player.get_sex_display())
        yield (no, *person, *compress((str(verdict.grade or ""), verdict.rating or "", entry.alias), shown))


@alias_sources.register()
def chosen_aliases(event: Event) -> dict[int, str]:
    entries = Entry.objects.filter(section__event=event, player__isnull=False)
    chosen = {player or 0: alias for player, alias in entries.values_list("player", "alias")}
    return {now: chosen[player] for player, now in players.survivors(chosen).items()}


@field_checks.register()
def check_field(event: Event, field: Sequence[Match]) -> Iterator[Finding]:
    """Those who play without having entered are judged now."""
    if (section := all_sections().filter(event=event).first()) and section.has_limits:
        entered = chosen_aliases(event)
        others = [(match.row, match.player) for match in field if match.player and match.key not in entered]
        for (row, _player), verdict in zip(others, judged(section, [each for _row, each in others]), strict=True):
            if verdict.refusal and not verdict.is_barred:  # Every report has its own check of bans.
                yield replace(verdict.refusal, place=row.place())

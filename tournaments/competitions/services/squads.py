"""This module covers entering a whole squad. Each line is matched against the register as a report's row is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import NOWHERE, errors_in
from federation.core.models import User
from federation.core.names import name_key, unit_key
from federation.core.wording import in_words
from federation.register.matching import PlayerMatcher
from federation.register.models import Club, Player, Unit
from federation.register.services.clubs import club_of
from tournaments.competitions import queries
from tournaments.competitions.models import Competition, Entry, Section
from tournaments.competitions.services import entries, entry_requests, families
from tournaments.competitions.services.competitions import runs
from tournaments.competitions.squad_lines import SquadLine, read_squad
from tournaments.crosstable.draft import Row
from tournaments.events.models import Event
from tournaments.reports.matching import MAX_NAME, lookalikes, match_rows, matcher_for

MAX_LINES = 500  # the list is one transaction, which others' saves wait for


@dataclass(frozen=True)
class Defaults:
    """It is for the lines that don't say."""

    section: Section | None = None
    club: Club | None = None
    team: str = ""


@dataclass(frozen=True)
class SquadLineResult:
    line: SquadLine
    entry: Entry | None = None
    problem: str = ""
    remark: str = ""
    is_new: bool = True
    awaits_consent: bool = False


def may_enter_squads(user: User, competition: Competition) -> bool:
    return bool(user.unit_ids or club_of(user)) or runs(user, competition)


@transaction.atomic
def enter_squad(
    actor: User, competition: Competition, text: str, defaults: Defaults, preview: bool = False
) -> list[SquadLineResult]:
    """A line that can't be entered stops no other. A preview is the same, rolled back."""
    if not may_enter_squads(actor, competition):
        raise PermissionDenied
    if sum(map(bool, text.splitlines())) > MAX_LINES:
        raise RefusalError(_("Enter at most %s lines at a time.") % MAX_LINES)
    sections = list(queries.all_sections().filter(competition=competition).exclude(event__sanction__in=Event.ENDED))
    squad = _Squad(actor, competition, sections, defaults)
    lines = list(read_squad(text, sections, squad.known))
    matcher = matcher_for((line.row for line in lines if line.row), squad.known)
    outcomes = [squad.enter(line, matcher) for line in lines]
    if not outcomes:
        raise RefusalError(_("No player was found in this list."))
    transaction.set_rollback(preview)
    return outcomes


class _Squad:
    def __init__(self, actor: User, competition: Competition, sections: Sequence[Section], defaults: Defaults) -> None:
        self.actor, self.competition, self.sections, self.defaults = actor, competition, sections, defaults
        self.organises, self.coached = runs(actor, competition), club_of(actor)
        self.own_units = list(Unit.objects.filter(pk__in=actor.unit_ids))
        self.known = Player.objects.all() if self.organises else families.known_to(actor)
        self.own = Player.objects.all() if self.organises else families.own_players(actor)

    def enter(self, line: SquadLine, matcher: PlayerMatcher) -> SquadLineResult:
        try:
            entry = self._entry_for(line, matcher)
            earlier = entries.earlier_entry(entry)
            asks = bool(entry.player) and entries.needs_consent(self.actor, self.competition, entry.person)
            if earlier and earlier.section == entry.section and (earlier.club == entry.club or not asks):
                return SquadLineResult(line, entry, remark=_("Already entered."), is_new=False)
            if asks:
                entry_requests.ask(self.actor, entry)
                return SquadLineResult(line, entry, is_new=False, awaits_consent=True)
            entries.save_entry(self.actor, entry, is_another=line.is_newcomer)
        except RefusalError as refusal:
            return SquadLineResult(line, problem=" ".join([str(refusal), *map(in_words, refusal.findings)]))
        return SquadLineResult(line, entry, remark=" ".join(self._remarks(line, entry)))

    def _remarks(self, line: SquadLine, entry: Entry) -> Iterator[str]:
        if line.unknown_club and not line.club and unit_key(line.unknown_club) != entry.person.unit.key:
            yield _("“%s” is neither a unit nor a club of the register.") % line.unknown_club
        if entry.player:
            return
        # A line that is sent again with another birth date or sex reads as a second child.
        squad = self.competition.entries.filter(club=entry.club, unit=entry.unit, squad_unit=entry.squad_unit)
        if squad.filter(player=None, name=entry.name).exclude(pk=entry.pk).exists():
            yield _("This squad has entered someone else of this name. If they are one child, remove the wrong entry.")
        if alike := lookalikes(entry.name, str(entry.unit), self.known):
            yield _("Similar names in the register:")
            yield _(", ").join(f"{each} ({each.unit}, {each.public_id})" for each in alike)

    def _entry_for(self, line: SquadLine, matcher: PlayerMatcher) -> Entry:
        assert line.row
        if line.fault:
            raise RefusalError(line.fault)
        if line.birth_date and line.birth_date > timezone.localdate():
            raise RefusalError(_("The birth date is in the future."))
        entry = Entry(competition=self.competition, team=self.defaults.team, birth_date=line.birth_date)
        entry.club = line.club or self.defaults.club or (None if self.organises else self.coached)
        home = entry.club.unit if entry.club else self.own_units[0] if len(self.own_units) == 1 else None
        row = replace(line.row, unit=line.row.unit or ("" if line.row.id else str(home or "")))
        if (player := None if line.is_newcomer else _registered(row, line, matcher, self.own)) is None:
            entry.name, entry.sex, entry.unit = row.name, row.sex, _unit_of_newcomer(row)
        entry.player = player
        if not self.organises and not (self.coached and entry.club == self.coached):
            if entry.person.unit not in self.own_units:
                raise RefusalError(_("You can enter only the players of your own club or unit."))
            entry.squad_unit = entry.person.unit
        entry.section = self._section_for(line, entry)
        return entry

    def _section_for(self, line: SquadLine, entry: Entry) -> Section:
        if line.unknown_section and not line.section:
            raise RefusalError(_("This competition has no section called “%s”.") % line.unknown_section)
        if chosen := line.section or self.defaults.section or (self.sections[0] if len(self.sections) == 1 else None):
            return chosen
        person = entry.person
        unfit = {
            each: queries.by_sex_and_age(each, person.sex, person.birth_date or entry.birth_date)
            for each in self.sections
        }
        verdicts = {each: queries.judged(each, [person], [entry.birth_date])[0] for each in unfit if not unfit[each]}
        admitting = [section for section, verdict in verdicts.items() if not (verdict.refusal or verdict.plays_up)]
        if len(admitting) == 1:
            return admitting[0]
        if admitting:
            raise RefusalError(_("Add the section to this line: %s.") % _(", ").join(map(str, admitting)))
        for section in verdicts:
            entries.require_not_barred(section, person)
        if any(refusal and refusal.key == "not_admitted.no_birth_date" for refusal in unfit.values()):
            raise RefusalError(_("Add the birth date to this line, as the sections go by age."))
        raise RefusalError(_("No section admits this player. Check the sex and the birth date."))


def _registered(row: Row, line: SquadLine, matcher: PlayerMatcher, own: QuerySet[Player]) -> Player | None:
    """The result is None for someone whom the matcher doesn't know. A name alone is never enough."""
    match, named = match_rows([row], matcher=matcher)[row.no], Q(name_key=name_key(row.name))
    own_keys = set(own.filter(named | Q(pk=match.key)).values_list("pk", flat=True))

    def as_seen(player: Player) -> Player:
        return player if player.pk in own_keys else entry_requests.as_strangers_see(player)

    player, namesakes = match.player and as_seen(match.player), [as_seen(each) for each in matcher.named(row.name)]
    twins = [each for each in namesakes if line.birth_date and each.birth_date == line.birth_date]
    if player is None and not row.id and len(twins) == 1:
        player = twins[0]
    if player and _differs(player, row, line):
        message = _(
            "The register has %(name)s (%(id)s) with another sex or birth date. If this is someone else, add “new”."
        )
        raise RefusalError(message % {"name": player, "id": player.public_id})
    if player or (not row.id and all(_differs(each, row, line) for each in namesakes)):
        return player
    found = [replace(each, place=NOWHERE) for each in errors_in(match.findings)]
    if match.player is None and (row.id or row.name.isdigit()):
        raise RefusalError(_("No player has the ID %s.") % (row.id or row.name), found)
    raise RefusalError(_("Add the player's ID to this line, or “new” for a newcomer."), found)


def _differs(player: Player, row: Row, line: SquadLine) -> bool:
    born_otherwise = bool(player.birth_date and line.birth_date and player.birth_date != line.birth_date)
    return born_otherwise or row.sex not in ("", player.sex)


def _unit_of_newcomer(row: Row) -> Unit:
    if not row.name or len(row.name) > MAX_NAME:
        raise RefusalError(_("This line has no name that can be read."))
    if not (row.sex and row.unit):
        raise RefusalError(_("Not in the register. For a newcomer, give the sex, and the unit or the club."))
    if (unit := Unit.objects.filter(key=unit_key(row.unit)).first()) is None:
        raise RefusalError(_("“%s” is neither a unit nor a club of the register.") % row.unit)
    return unit

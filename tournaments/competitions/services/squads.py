"""This module matches a squad's rows to the register, and takes them through the gate together."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import NOWHERE, errors_in
from federation.core.models import User
from federation.core.names import name_key, syllables, unit_key
from federation.core.querysets import batches
from federation.imports.rows import Row, Status
from federation.register.matching import PlayerMatcher, Wanted
from federation.register.models import Club, Player, Unit
from federation.register.queries.clubs import clubs_by_key
from federation.register.queries.units import units_by_key
from federation.register.services.clubs import add_clubs, club_of, may_add_clubs, new_club
from tournaments.competitions import admission, queries
from tournaments.competitions.entry_lists import says_new
from tournaments.competitions.models import Competition, Entry, Section, WaitingEntry
from tournaments.competitions.services import entry_requests, families
from tournaments.competitions.services.competitions import runs
from tournaments.competitions.services.gate import EntryGate
from tournaments.crosstable import draft
from tournaments.events.models import Event
from tournaments.reports.lookalikes import LOOKALIKES_SHOWN
from tournaments.reports.matching import MAX_NAME, match_rows


class NoUnitError(RefusalError):
    """Nothing says which unit a newcomer belongs to."""


def may_enter_squads(user: User, competition: Competition) -> bool:
    return bool(user.unit_ids or club_of(user)) or runs(user, competition)


class Squad:
    """The section, the club, the unit and the team are for the rows that don't say. A refused row stops no other."""

    def __init__(
        self,
        actor: User,
        competition: Competition,
        section: Section | None = None,
        club: Club | None = None,
        unit: Unit | None = None,
        team: str = "",
    ) -> None:
        self.actor, self.competition = actor, competition
        self.section, self.club, self.unit, self.team = section, club, unit, team
        self.organises, self.coached = runs(actor, competition), club_of(actor)
        self.adds_clubs = may_add_clubs(actor) and (self.organises or not self.coached)
        sections = queries.all_sections().filter(competition=competition)
        self.sections, self.units = list(sections.exclude(event__sanction__in=Event.ENDED)), units_by_key()
        self.clubs: dict[str, Club] = clubs_by_key()
        self.own_units = list(Unit.objects.filter(pk__in=actor.unit_ids))
        self._new_clubs: dict[str, Club] = {}
        self.places: dict[Row, Entry | WaitingEntry] = {}  # what each row has or gets, where the actor may act on it

    @cached_property
    def _known(self) -> QuerySet[Player]:
        return Player.objects.all() if self.organises else families.known_to(self.actor)

    @cached_property
    def _own(self) -> QuerySet[Player]:
        return Player.objects.all() if self.organises else families.own_players(self.actor)

    def check(self, rows: Sequence[Row]) -> None:
        self.places = {}
        self._matcher = PlayerMatcher(
            (Wanted(row.values["id"] or "", row.values["name"] or "") for row in rows), self._known
        )
        self._own_keys = set() if self.organises else set(self._own.values_list("pk", flat=True))
        for row in rows:
            with row.refusing(), suppress(NoUnitError):
                row.instance = self._entry_for(row)
        for row in rows:
            if row.is_usable and row.instance is None:  # A later row may have told where its new club lies.
                with row.refusing():
                    row.instance = self._entry_for(row)
        matched = [row for row in rows if row.is_usable]
        self._gate = EntryGate(self.actor, self.competition, [row.instance.player for row in matched])
        for row in matched:
            with row.refusing():
                self._admit(row, row.instance)
        self._note_lookalikes([row for row in matched if row.status == Status.ADDED and not row.instance.player])

    def new_clubs(self) -> list[Club]:
        """These are the unknown clubs of the rows that are entered."""
        return list(self._new_clubs.values())

    def save(self, rows: Sequence[Row]) -> None:
        if clubs := [club for club in self.new_clubs() if not club.pk]:
            add_clubs(self.actor, clubs)
        now = timezone.now()
        for row in rows:
            if row.status == Status.ADDED:
                row.instance.imported_by, row.instance.imported_at = self.actor, now
        self._gate.save()
        for row in rows:
            if row.status == Status.WAITING:
                entry_requests.ask(self.actor, row.instance)

    def _admit(self, row: Row, entry: Entry) -> None:
        gate = self._gate
        entry.section = self._section_for(row, entry)
        earlier, asks = gate.earlier_entry(entry), bool(entry.player) and gate.needs_consent(entry.person)
        if earlier and earlier.section == entry.section and (earlier.club == entry.club or not asks):
            row.status = Status.UNCHANGED
            row.remark(_("Already entered."))
            if earlier.pk and gate.acts_for(earlier):
                self.places[row] = earlier
        elif (
            not asks
            and (own := gate.place_in_line(entry))
            and own.section == entry.section
            and not own.offered_until
            and gate.is_full(own.section)
        ):
            row.status = Status.UNCHANGED
            row.remark(_("Already on the waiting list of %s.") % own.section)
            if own.pk and gate.acts_for(own.as_entry()):
                self.places[row] = own
        elif asks:
            entry_requests.require_askable(gate, entry)
            row.status = Status.WAITING
            row.remark(_("Not your pupil. The family or the organiser must agree, and no place is held until then."))
        else:
            # A line that is sent again with another birth date or sex reads as a second child.
            squad = (entry.club, entry.unit, entry.squad_unit_id)
            others = () if entry.player else gate.newcomers_named(entry.name)
            has_namesake = any((each.club, each.unit, each.squad_unit_id) == squad for each in others)
            self.places[row] = gate.admit(entry, is_another=says_new(row), may_wait=True)
            if isinstance(self.places[row], WaitingEntry):
                row.remark(_("The places are taken, so the player joins the waiting list."))
            if has_namesake:
                row.remark(
                    _(
                        "This squad has entered someone else of this name. "
                        "If they are one child, remove the wrong entry."
                    )
                )
            if entry.club and not entry.club.pk:
                self._new_clubs[entry.club.key] = entry.club

    def _entry_for(self, row: Row) -> Entry:
        values = row.values
        club_name, unit_name = values["club"] or "", values["unit"] or ""
        if unit_key(unit_name) not in self.units and name_key(unit_name) in self.clubs and not club_name:
            club_name, unit_name = unit_name, ""
        if unit_key(club_name) in self.units and name_key(club_name) not in self.clubs:
            club_name, unit_name = "", unit_name or club_name
        entry = Entry(competition=self.competition, team=values["team"] or self.team, birth_date=values["birth_date"])
        if max(map(len, (club_name, entry.team, values["name"] or ""))) > MAX_NAME:
            raise RefusalError(_("A name can have at most %s characters.") % MAX_NAME)
        club = self.clubs.get(name_key(club_name)) if club_name else None
        entry.club = club or self.club or (None if self.organises else self.coached)
        home = entry.club.unit if entry.club else self.own_units[0] if len(self.own_units) == 1 else None
        entry.player = None if says_new(row) else self._registered(row, unit_name, home)
        if entry.player is None:
            entry.name, entry.sex = values["name"] or "", values["sex"] or ""
            entry.unit = self._unit_of_newcomer(entry, unit_name, home or self.unit)
        if club_name and club is None:
            self._meet_club(row, entry, club_name, (None if unit_name else self.unit) or entry.person.unit)
        if not self.organises and not (self.coached and entry.club == self.coached):
            if entry.person.unit not in self.own_units:
                raise RefusalError(_("You can enter only the players of your own club or unit."))
            entry.squad_unit = entry.person.unit
        return entry

    def _meet_club(self, row: Row, entry: Entry, name: str, unit: Unit) -> None:
        """An unknown club lies in the unit that its first row states, the chosen one, or its first player's."""
        if not self.adds_clubs:
            row.remark(_("“%s” is neither a unit nor a club of the register.") % name)
            return
        new = new_club(name)
        new.unit = unit
        entry.club = self.clubs.setdefault(new.key, new)

    def _unit_of_newcomer(self, entry: Entry, stated: str, home: Unit | None) -> Unit:
        if not entry.name:
            raise RefusalError(_("This line has no name that can be read."))
        if entry.sex and self.organises and not (stated or home):
            raise NoUnitError(_("This newcomer has no unit. Choose one in the first step, or add a column for it."))
        if not (entry.sex and (stated or home)):
            raise RefusalError(_("Not in the register. For a newcomer, give the sex, and the unit or the club."))
        if (unit := self.units.get(unit_key(stated)) if stated else home) is None:
            raise RefusalError(_("“%s” is neither a unit nor a club of the register.") % stated)
        return unit

    def _as_seen(self, player: Player) -> Player:
        return player if self.organises or player.pk in self._own_keys else entry_requests.as_strangers_see(player)

    def _registered(self, row: Row, unit_name: str, home: Unit | None) -> Player | None:
        """The result is None for a newcomer. A name alone is enough for an organiser, or for a coach's pupil."""
        matcher, born = self._matcher, row.values["birth_date"]
        id, name = row.values["id"] or "", row.values["name"] or ""
        holder = matcher.with_id(id) if id else None
        if name and not holder and re.fullmatch(r"[1-9][0-9]{0,2}", id):
            padded = any(each.public_id.lstrip("0") == id for each in matcher.namesakes(name))
            id = id if padded else ""  # 编号 also heads a form's serial numbers.
        if id and not (name or holder):
            raise RefusalError(_("No player has the ID %s.") % id)
        stated = draft.Row(1, name or (holder.name if holder else ""), id, unit_name or ("" if id else str(home or "")))
        match = match_rows([stated], matcher=matcher)[stated.no]
        player = match.player and self._as_seen(match.player)
        namesakes = [self._as_seen(each) for each in matcher.named(name)]
        if player is None and not id:
            pupils = [each for each in namesakes if self.coached and each.club_id == self.coached.pk]
            alone = namesakes if self.organises else [each for each in pupils if each.pk in self._own_keys]
            if len(twins := [each for each in namesakes if born and each.birth_date == born]) == 1:
                player = twins[0]
            elif not unit_name and len(alone) == 1 and not _differs(alone[0], row):
                player = alone[0]
                self._doubt_name_alone(row, player)
        if player and _differs(player, row):
            message = _(
                "The register has %(name)s (%(id)s) with another sex or birth date. If this is someone else, add “new”."
            )
            raise RefusalError(message % {"name": player, "id": player.public_id})
        if player or (not id and all(_differs(each, row) for each in namesakes)):
            return player
        found = [replace(each, place=NOWHERE) for each in errors_in(match.findings)]
        if id and not holder:
            raise RefusalError(_("No player has the ID %s.") % id, found)
        raise RefusalError(_("Add the player's ID to this line, or “new” for a newcomer."), found)

    def _doubt_name_alone(self, row: Row, player: Player) -> None:
        """A row with details that the register can't confirm may well be a new child of the same name."""
        facts = {"name": player, "id": player.public_id, "unit": player.unit}
        message = _("Only the name agrees with %(name)s (%(unit)s, %(id)s). Add that ID, or “new” for someone else.")
        is_elsewhere = self.unit not in (None, player.unit)
        if player.status != Player.Status.ACTIVE or (row.values["birth_date"] and is_elsewhere):
            raise RefusalError(message % facts)
        if row.values["birth_date"] or is_elsewhere:
            row.remark(message % facts)

    def _sections_called(self, name: str) -> list[Section]:
        """A form's "U10" stands for U10男子组 and U10女子组, unless a section has just that name."""
        key, keys = name_key(name).removesuffix("组"), {each: name_key(each.name) for each in self.sections}
        part = re.compile(rf"(?<!\d){re.escape(key)}(?!\d)")
        found = [each for each in keys if keys[each].removesuffix("组") == key]
        if found := found or [each for each in keys if key and part.search(keys[each])]:
            return found
        raise RefusalError(_("This competition has no section called “%s”.") % name)

    def _section_for(self, row: Row, entry: Entry) -> Section:
        stated, person = row.values["section"], entry.person
        choices = self._sections_called(stated) if stated else [self.section] if self.section else self.sections
        if len(choices) == 1:
            return choices[0]
        born = person.birth_date or entry.birth_date
        unfit = {each: admission.by_sex_and_age(each, person.sex, born) for each in choices}
        verdicts = {each: self._gate.verdict(each, person, entry.birth_date) for each in unfit if not unfit[each]}
        admitting = [section for section, verdict in verdicts.items() if not (verdict.refusal or verdict.plays_up)]
        if len(admitting) == 1:
            return admitting[0]
        if admitting:
            raise RefusalError(_("Add the section to this line: %s.") % _(", ").join(map(str, admitting)))
        for section, verdict in verdicts.items():
            if verdict.is_barred:
                self._gate.require_admitted(section, person, entry.birth_date)
        if any(refusal and refusal.key == "not_admitted.no_birth_date" for refusal in unfit.values()):
            raise RefusalError(_("Add the birth date to this line, as entry goes by age."))
        raise RefusalError(_("The conditions of entry don't admit this player. Check the sex and the birth date."))

    def _note_lookalikes(self, rows: Sequence[Row]) -> None:
        """These sound the same, or differ by a character and share the club or the birth date."""
        for batch in batches(rows, 500):
            entries = [row.instance for row in batch]
            sounds = {entry.name: "".join(syllables(entry.name)) for entry in entries}
            near = Q(birth_date__in={each.birth_date for each in entries} - {None})
            near |= Q(club__in={each.club_id for each in entries} - {None})
            index: dict[object, list[Player]] = defaultdict(list)
            for player in self._known.filter(pinyin_key__in=set(sounds.values())).select_related("unit"):
                index[player.pinyin_key].append(player)
            for player in self._own.filter(near, pk__in=self._known).select_related("unit"):
                for mark in _marks(player.name_key, player.birth_date, player.club_id):
                    index[mark].append(player)
            for row, entry in zip(batch, entries, strict=True):
                marks = (*_marks(name_key(entry.name), entry.birth_date, entry.club_id), sounds[entry.name])
                if alike := list(dict.fromkeys(player for mark in marks for player in index.get(mark, ()))):
                    listed = (f"{each} ({each.unit}, {each.public_id})" for each in alike[:LOOKALIKES_SHOWN])
                    row.remark(" ".join([_("Similar names in the register:"), _(", ").join(listed)]))


def _marks(key: str, *facts: object) -> list[object]:
    """Two names that are one character apart, and have a fact in common, share a mark."""
    shorter = [key, *(key[:index] + key[index + 1 :] for index in range(len(key)))]
    return [(part, fact) for part in shorter for fact in facts if fact]


def _differs(player: Player, row: Row) -> bool:
    born, sex = row.values["birth_date"], row.values["sex"]
    return bool(player.birth_date and born and player.birth_date != born) or sex not in (None, player.sex)

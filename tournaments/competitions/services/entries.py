"""This module covers entering a section. The competition's row lock serialises its entries."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import HAN, name_key, syllables, tidy
from federation.jobs.notices import notify
from federation.register.models import Club, Player
from federation.register.services import players as player_services
from federation.register.services.clubs import club_of
from ratings.national.engine.records import System
from ratings.pools.queries.players import players_of, with_aliases
from tournaments.competitions import queries
from tournaments.competitions.models import Competition, Entry, Section
from tournaments.competitions.services import families
from tournaments.competitions.services.competitions import require_organiser, runs
from tournaments.competitions.signals import entry_withdrawing, start_numbers
from tournaments.crosstable.changes import AddRow, Edit
from tournaments.crosstable.draft import MAX_PLAYERS, Identity, Row, Scoring
from tournaments.crosstable.editing import field_text
from tournaments.crosstable.masking import looks_like_a_stand_in
from tournaments.events.models import Event, Report
from tournaments.events.queries import approved_report, latest_report
from tournaments.reports.models import Entrant
from tournaments.reports.services import drafts


def own_squad(user: User) -> Q:
    """It selects the entries of the user's club, and those that the user's unit made."""
    club = club_of(user)
    return Q(squad_unit__in=user.unit_ids) | (Q(club=club) if club else Q())


def squad_of(user: User, competition: Competition) -> QuerySet[Entry]:
    """Returns the entries that a coach or a unit's officer sees as their own."""
    known = Q(player=None) | Q(player__in=families.known_to(user))
    return queries.all_entries().filter(own_squad(user), known, competition=competition).select_related("section")


def seen_by_coach(club: Club) -> QuerySet[Entry]:
    """Returns its pupils' entries. One that a family made under an alias, or for a hidden child, stays private."""
    pupils = with_aliases(families.pupils_of(club).values_list("pk", flat=True))
    is_open = Q(section__event__pseudonymous=False, player__is_hidden=False) & ~Q(player__merged_into__is_hidden=True)
    return queries.all_entries().filter(Q(club__isnull=False) | is_open, player__in=pupils)


def _leads(user: User, entry: Entry) -> bool:
    return entry.squad_unit_id in user.unit_ids or (entry.club is not None and entry.club == club_of(user))


def begin(actor: User, entry: Entry) -> None:
    """Players and squads act until entries close. The organiser acts for anyone, and later too."""
    section = entry.section
    organises = runs(actor, section.competition)
    if not (organises or _leads(actor, entry) or (entry.player and entry.person in players_of(actor))):
        raise PermissionDenied
    Competition.objects.select_for_update(no_key=True).get(pk=section.competition_id)
    section.refresh_from_db()
    if section.event.sanction == Event.Sanction.APPLIED:
        raise RefusalError(_("This section awaits its sanction, and takes no entries until then."))
    if section.event.sanction != Event.Sanction.GRANTED:
        raise RefusalError(_("This section is called off."))
    if approved_report(section.event):
        raise RefusalError(_("This section's results are already approved."))
    if not (organises or queries.takes_entries(section)):
        raise RefusalError(_("Entries closed on %s. Ask the organiser.") % section.competition.entries_until)


def _names_a_player(key: str) -> bool:
    """It checks the whole register, so that a refusal doesn't tell who has entered. Two characters are often
    just a word."""
    parts = {key[start : start + length] for length in (3, 4) for start in range(len(key) - length + 1)}
    names = {key, *filter(HAN.fullmatch, parts)}
    return (
        bool(key)
        and Player.objects.filter(Q(name_key__in=names) | Q(pinyin_key=key) | Q(public_id=key.upper())).exists()
    )


def _check_alias(section: Section, player: Player, alias: str) -> None:
    key, own = name_key(alias), (name_key(player.name), "".join(syllables(player.name)), name_key(player.public_id))
    if any(each and each in key for each in own):
        raise RefusalError(_("An alias is public, so it can't hold your name or ID."))
    if looks_like_a_stand_in(alias):
        raise RefusalError(_("Players without an alias are shown by a number. Choose an alias that isn't like one."))
    if _names_a_player(key):
        raise RefusalError(_("This alias holds a real player's name or ID. Choose another."))
    if key in map(name_key, section.entries.exclude(alias="").values_list("alias", flat=True)):
        raise RefusalError(_("Someone in this section already has this alias."))


def enter(actor: User, section: Section, player: Player, alias: str = "") -> Entry:
    return save_entry(actor, Entry(competition=section.competition, section=section, player=player, alias=alias))


def earlier_entry(entry: Entry) -> Entry | None:
    """It returns the same person's, in any section of the competition."""
    if entry.player:
        return queries.entry_of(entry.competition, entry.player)
    same = (each for each in _namesakes(entry) if (each.birth_date, each.unit_id) == (entry.birth_date, entry.unit_id))
    return next((each for each in same if each.club_id == entry.club_id), None)


def _namesakes(entry: Entry) -> list[Entry]:
    """These are the competition's other newcomers of the same name and sex."""
    others = entry.competition.entries.filter(player=None, sex=entry.sex).exclude(pk=entry.pk)
    keys = [key for key, name in others.values_list("pk", "name") if name_key(name) == name_key(entry.name)]
    return list(others.filter(pk__in=keys)) if keys else []


def refuse_same_newcomer(entry: Entry, is_another: bool = False) -> None:
    """The birth date and the unit together tell a newcomer. Where only one agrees, someone must say `is_another`."""
    for other in _namesakes(entry):
        if other.section.event.sanction in Event.ENDED:
            continue
        has_dates, same_unit = entry.birth_date and other.birth_date, entry.unit_id == other.unit_id
        same_date = has_dates and entry.birth_date == other.birth_date
        if same_date and same_unit:
            message = _("A newcomer of this name, birth date and unit is already entered in %s. Ask the organiser.")
            raise RefusalError(message % other.section)
        # Within one squad and section its coach sees both, and gets a remark instead.
        is_in_sight = all(
            getattr(entry, key) == getattr(other, key) for key in ("section_id", "club_id", "squad_unit_id")
        )
        if (same_date or (same_unit and not has_dates)) and not (is_another or is_in_sight):
            message = _("A newcomer of this name is already entered in %s. If this is someone else, add “new”.")
            raise RefusalError(message % other.section)


def needs_consent(actor: User, competition: Competition, player: Player) -> bool:
    """A coach must ask before entering someone else's player. See `entry_requests`."""
    return not (
        runs(actor, competition)
        or player in players_of(actor)
        or families.own_players(actor).filter(pk=player.pk).exists()
    )


def require_not_barred(section: Section, player: Player) -> None:
    (verdict,) = queries.judged(section, [player])
    if verdict.refusal and verdict.is_barred:
        raise RefusalError(_("This section doesn't admit %s.") % player, [verdict.refusal])


def require_admitted(section: Section, player: Player, stated_birth_date: date | None) -> queries.AdmissionVerdict:
    (verdict,) = queries.judged(section, [player], [stated_birth_date])
    if verdict.refusal:
        raise RefusalError(_("This section doesn't admit %s.") % player, [verdict.refusal])
    return verdict


@transaction.atomic
def save_entry(actor: User, entry: Entry, is_another: bool = False) -> Entry:
    """This is the one way into a section, for a registered player or a proposed newcomer."""
    begin(actor, entry)
    section, player = entry.section, entry.person
    if entry.player and needs_consent(actor, entry.competition, player):
        raise PermissionDenied
    if earlier := earlier_entry(entry):
        if earlier.section.event.sanction not in Event.ENDED:
            raise RefusalError(_("Already entered in the section %s. Withdraw from it first.") % earlier.section)
        entry_withdrawing.send(Entry, actor=actor, entry=earlier)
        earlier.delete()
    if not entry.player:
        refuse_same_newcomer(entry, is_another)
    verdict = require_admitted(section, player, entry.birth_date)
    if section.entries.count() >= (section.places or MAX_PLAYERS):
        raise RefusalError(_("This section is full."))
    entry.alias, entry.plays_up = tidy(entry.alias) if section.event.pseudonymous else "", verdict.plays_up
    if entry.alias:
        _check_alias(section, player, entry.alias)
    if section.event.system == System.TEAM and not entry.team:
        entry.team = str(entry.club or player.unit)
    audit.save(actor, gettext_noop("Entered a section"), entry, ["alias", "plays_up", "club", "team"])
    if entry.player:
        entry.competition.entry_requests.filter(player=player).delete()
    return entry


@transaction.atomic
def join_squad(actor: User, entry: Entry, club: Club, team: str) -> Entry:
    """A player who has already entered keeps the place."""
    begin(actor, entry)
    require_not_barred(entry.section, entry.person)
    entry.club, entry.team = club, team or entry.team
    audit.save(actor, gettext_noop("Entered a section"), entry, ["club", "team"])
    entry.competition.entry_requests.filter(player=entry.player, club=club).delete()
    return entry


@transaction.atomic
def withdraw(actor: User, entry: Entry) -> None:
    begin(actor, entry)
    entry_withdrawing.send(Entry, actor=actor, entry=entry)
    audit.record(actor, gettext_noop("Withdrew an entry"), entry)
    account = User.objects.filter(claims__state="confirmed", claims__player=entry.person.pk or 0).exclude(pk=actor.pk)
    message = gettext_noop("The organiser withdrew your entry for %(event)s.")
    notify(account, message, entry.competition.get_absolute_url(), event=entry.section.event.name)
    if entry.club and not _leads(actor, entry):
        _tell_coaches(entry)
    entry.delete()


def _tell_coaches(entry: Entry) -> None:
    coaches = User.objects.filter(roles__club=entry.club)
    told = (each for each in coaches if squad_of(each, entry.competition).filter(pk=entry.pk).exists())
    message = gettext_noop("%(player)s has left your squad for %(event)s.")
    link = reverse("squad", args=[entry.competition_id])
    notify(told, message, link, player=entry.person.name, event=entry.competition.name)


@transaction.atomic
def check_in(actor: User, section: Section, keys: Sequence[int], present: bool) -> None:
    require_organiser(actor, section.competition)
    for entry in section.entries.filter(pk__in=keys).exclude(checked_in=present):
        entry.checked_in = present
        audit.save(actor, gettext_noop("Checked a player in or out"), entry, ["checked_in"])


def as_row(entry: Entry, no: int = 0) -> Row:
    """It says how a report names the entered player."""
    person = entry.person
    row = Row(no, person.name, person.public_id, person.unit.name, team=entry.team)
    if entry.player:
        return row
    namesakes = Player.objects.filter(name_key=name_key(person.name), unit=person.unit)
    others = entry.competition.entries.filter(name=entry.name, unit=entry.unit).exclude(pk=entry.pk)
    note = _("Entered as another person than the namesake.") if namesakes.exists() or others.exists() else ""
    return replace(row, identity=Identity.NEWCOMER, sex="F" if person.is_woman else "M", note=note)


@transaction.atomic
def copy_to_report(actor: User, section: Section) -> None:
    """It adds the entrants who are not in the draft yet."""
    require_organiser(actor, section.competition)
    present = {row.person for row in latest_report(section.event).draft.rows}
    rows = [as_row(entry) for entry, _player, verdict in queries.entry_list(section) if not verdict.is_barred]
    fields = ("id", "name", "unit", "team", "identity", "sex", "note")
    additions = [AddRow(values={f: field_text(row, f) for f in fields}) for row in rows if row.person not in present]
    drafts.edit_draft(actor, section.event, Edit(scoring=Scoring.ONE, changes=[*additions]))


def adopt_newcomers(actor: User, report: Report) -> None:
    """Approval has put them into the register. Their entries now lead to them, and give them their birth dates."""
    proposed = list(Entry.objects.filter(section__event=report.event, player=None))
    if not proposed:
        return
    created = {row.no for row in report.draft.rows if row.identity is Identity.NEWCOMER}
    entrants = Entrant.of_every_pool.filter(report=report, no__in=created).select_related("player")
    players = {entrant.no: entrant.player for entrant in entrants}
    numbers = {key: no for known in start_numbers.all() for key, no in known(proposed[0].section).items()}
    # Someone who never got a number must not take a namesake's record.
    for entry in sorted(proposed, key=lambda entry: entry.pk not in numbers):
        who = (name_key(entry.name), entry.unit_id)
        same = [no for no, each in players.items() if (each.name_key, each.unit_id) == who]
        same = [no for no in same if no == numbers.get(entry.pk)] or same
        if len(same) == 1:
            player = players.pop(same[0])
            entry.player, player.birth_date = player, player.birth_date or entry.birth_date
            entry.created_player = True
            entry.save()
            player_services.save_player(actor, player, str(report.event))
            link_other_entries(actor, player, player.club or entry.club)


def link_other_entries(actor: User, player: Player, club: Club | None) -> None:
    """It is for a player who has just joined the register, and whom a squad may still propose as a newcomer."""
    same = Q(birth_date=player.birth_date) if player.birth_date else Q(pk__in=())
    same |= Q(birth_date=None, club=club) if club else Q()
    waiting = Entry.objects.filter(same, player=None, sex=player.sex, section__in=queries.sections_to_come())
    for entry in waiting:
        if name_key(entry.name) == name_key(player.name) and not queries.entry_of(entry.competition, player):
            entry.player = player
            audit.save(actor, gettext_noop("Matched an entry to the register"), entry, ["player"])

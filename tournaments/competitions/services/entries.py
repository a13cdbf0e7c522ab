from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import name_key
from federation.jobs.notices import notify
from federation.register.models import Club, Player
from federation.register.services import players as player_services
from federation.register.services.clubs import club_of
from ratings.pools.queries.players import with_aliases
from tournaments.competitions import queries
from tournaments.competitions.models import Competition, Entry, Section
from tournaments.competitions.services import families, waiting
from tournaments.competitions.services.competitions import require_organiser, runs
from tournaments.competitions.services.gate import begin, require_not_barred
from tournaments.competitions.signals import entry_moved, entry_moving, entry_withdrawing, start_numbers
from tournaments.crosstable.changes import AddRow, Edit
from tournaments.crosstable.draft import Identity, Row, Scoring
from tournaments.crosstable.editing import field_text
from tournaments.events.models import Report
from tournaments.events.queries import latest_report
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


def enter(actor: User, section: Section, player: Player, alias: str = "") -> Entry:
    return save_entry(actor, Entry(competition=section.competition, section=section, player=player, alias=alias))


@transaction.atomic
def save_entry(actor: User, entry: Entry, is_another: bool = False) -> Entry:
    gate = begin(actor, entry)
    gate.admit(entry, is_another)
    gate.save()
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
def withdraw(actor: User, entry: Entry, message: str = "") -> None:
    """Where the system withdraws it, the caller tells the family why, as with a `message` that names the `event`."""
    gate = begin(actor, entry)
    entry_withdrawing.send(Entry, actor=actor, entry=entry)
    audit.record(actor, gettext_noop("Withdrew an entry"), entry)
    told = families.accounts_behind(entry) - {actor} if message or not actor.is_operator else set()
    message = message or gettext_noop("The organiser withdrew your entry for %(event)s.")
    notify(told, message, entry.competition.get_absolute_url(), event=entry.section.event.name)
    if entry.club and not gate.leads(entry):
        _tell_coaches(entry)
    entry.delete()
    waiting.move_up(entry.competition)


@transaction.atomic
def move(actor: User, entry: Entry, section: Section) -> None:
    """The entry stays the same one, so its pass, its check-in and its card follow it."""
    require_organiser(actor, entry.competition)
    gate, former = begin(actor, entry), entry.section
    if not Entry.objects.filter(pk=entry.pk, section=former).exists():
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
    entry_moving.send(Entry, actor=actor, entry=entry)
    entry.section = section
    gate.require_open(entry)
    gate.require_place(entry)
    audit.save(actor, gettext_noop("Moved an entry to another section"), entry, ["section", "plays_up", "team"])
    message = gettext_noop("The organiser has moved %(player)s to %(event)s.")
    told, facts = families.accounts_behind(entry) - {actor}, {"player": entry.person.name, "event": section.event.name}
    notify(told, message, entry.get_absolute_url(), **facts)
    entry_moved.send(Entry, actor=actor, entry=entry, former=former)
    waiting.move_up(entry.competition)


def is_own(user: User, entry: Entry) -> bool:
    """The entry is of this user's family or squad."""
    return families.is_family(user, entry) or squad_of(user, entry.competition).filter(pk=entry.pk).exists()


def imported_by(user: User, competition: Competition) -> QuerySet[Entry]:
    """It returns what is left of the user's own imports. A coach has only those still in their own squad."""
    found = competition.entries.filter(imported_by=user)
    return found if runs(user, competition) else found.filter(pk__in=squad_of(user, competition).values("pk"))


@transaction.atomic
def withdraw_all(actor: User, entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """One that must stay holds up no other. It returns those that stay, by the reason."""
    staying = defaultdict(list)
    for entry in entries:
        try:
            withdraw(actor, entry)
        except RefusalError as refusal:
            staying[str(refusal)].append(entry)
    return staying


def _tell_coaches(entry: Entry) -> None:
    coaches = User.objects.filter(roles__club=entry.club)
    told = (each for each in coaches if squad_of(each, entry.competition).filter(pk=entry.pk).exists())
    message = gettext_noop("%(player)s has left your squad for %(event)s.")
    link = reverse("squad", args=[entry.competition_id])
    notify(told, message, link, player=entry.person.name, event=entry.competition.name)


def as_row(entry: Entry, no: int = 0) -> Row:
    """It says how a report names the entered player."""
    person = entry.person
    row = Row(no, person.name, person.public_id, person.unit.name, team=entry.team)
    if entry.player:
        return row
    namesakes = Player.objects.filter(name_key=name_key(person.name), unit=person.unit)
    if entry.signup_id and namesakes.exists():
        return row  # The family never said that the child is new, so the report matches it like any other name.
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
    is_to_come = Exists(queries.sections_to_come().filter(pk=OuterRef("section")))
    proposed = Entry.objects.filter(same, is_to_come, player=None, sex=player.sex)
    for entry in (each for each in proposed if not each.signup_id):  # In the query, this would pick the wrong index.
        if name_key(entry.name) == name_key(player.name) and not queries.entry_of(entry.competition, player):
            entry.player = player
            audit.save(actor, gettext_noop("Matched an entry to the register"), entry, ["player"])

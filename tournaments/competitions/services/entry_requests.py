"""A coach asks to enter someone else's player, and the family or the organiser answers."""

from copy import copy

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.permissions import accounts_of
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs.notices import notify
from federation.register.models import Player
from federation.register.services.clubs import club_of
from ratings.pools.queries import players
from tournaments.competitions import queries
from tournaments.competitions.models import Competition, Entry, EntryRequest
from tournaments.competitions.services import entries, families
from tournaments.competitions.services.competitions import runs
from tournaments.competitions.services.gate import EntryGate, begin


def waiting() -> QuerySet[EntryRequest]:
    found = EntryRequest.objects.filter(is_waiting=True, section__in=queries.sections_to_come())
    return found.select_related("competition", "section__event", "player__unit", "club", "asked_by")


def for_organisers() -> QuerySet[EntryRequest]:
    return waiting().filter(family_declined=False)


def for_family(user: User) -> QuerySet[EntryRequest]:
    return waiting().filter(player__in=players.with_aliases(player.pk for player in players.players_of(user)))


def made_by_club(user: User, competition: Competition) -> QuerySet[EntryRequest]:
    return waiting().filter(competition=competition, club=club_of(user), player__in=families.known_to(user))


def as_strangers_see(player: Player) -> Player:
    """No answer may depend on the register's birth date, or a coach could find it by guessing."""
    seen = copy(player.kept)
    seen.birth_date = None
    return seen


def require_askable(gate: EntryGate, entry: Entry) -> None:
    gate.require_open(entry)
    gate.require_admitted(entry.section, as_strangers_see(entry.person), entry.birth_date)


@transaction.atomic
def ask(actor: User, entry: Entry) -> None:
    """`entry` is unsaved. The request holds no place, and doesn't tell whether the player has entered otherwise."""
    club, player = entry.club, entry.person
    if club is None or club != club_of(actor) or not families.known_to(actor).filter(pk=player.pk).exists():
        raise PermissionDenied
    require_askable(begin(actor, entry), entry)
    key = {"competition": entry.competition, "player": player, "club": club}
    request = EntryRequest.objects.filter(**key).first() or EntryRequest(**key)
    request.section, request.team, request.birth_date = entry.section, entry.team, entry.birth_date
    is_new = not (request.pk and request.is_waiting)
    request.asked_by, request.is_waiting = actor, True
    audit.save(actor, gettext_noop("Asked to enter a player"), request, ["club", "team"])
    facts = {"club": club.name, "event": entry.competition.name}
    if is_new:
        message = gettext_noop("%(club)s asks to enter %(player)s for %(event)s. Agree or decline on your desk.")
        notify(accounts_of(player), message, reverse("family"), player=player.name, **facts)
    if not request.family_declined:
        message = gettext_noop("%(club)s asks to enter players who are not its pupils for %(event)s.")
        once = f"entry-request:{entry.competition.pk}:{club.pk}"
        notify([entry.competition.organiser], message, entry.competition.desk_url, once_key=once, **facts)


def _is_family(user: User, request: EntryRequest) -> bool:
    return request.player.kept in players.players_of(user)


def _close(actor: User, request: EntryRequest, action: str, message: str) -> None:
    Competition.objects.select_for_update(no_key=True).get(pk=request.competition_id)
    if not EntryRequest.objects.filter(pk=request.pk, is_waiting=True, family_declined=request.family_declined):
        raise RefusalError(_("This has already been decided."))
    audit.record(actor, action, request)
    if families.known_to(request.asked_by).filter(pk=request.player_id).exists():
        link, facts = reverse("squad", args=[request.competition_id]), {"event": request.competition.name}
        notify({request.asked_by} - {actor}, message, link, player=request.player.name, **facts)


@transaction.atomic
def accept(actor: User, request: EntryRequest) -> Entry:
    """The player joins that club's squad for this competition, and doesn't become its pupil."""
    is_family, player = _is_family(actor, request), request.player.kept
    if not (is_family or runs(actor, request.competition)):
        raise PermissionDenied
    if request.family_declined and not is_family:
        raise RefusalError(_("The family has declined this request before, so only the family can agree."))
    message = gettext_noop("%(player)s is now in your squad for %(event)s.")
    _close(actor, request, gettext_noop("Agreed to a request to enter a player"), message)
    message = gettext_noop("The organiser has agreed that %(club)s enters %(player)s for %(event)s.")
    facts = {"club": request.club.name, "player": player.name, "event": request.competition.name}
    notify(() if is_family else accounts_of(player), message, request.competition.get_absolute_url(), **facts)
    own = queries.entry_of(request.competition, player)
    if is_family and own and own.section == request.section and own.club is None:
        return entries.join_squad(actor, own, request.club, request.team)
    entry = Entry(competition=request.competition, section=request.section, player=player)
    entry.club, entry.team, entry.birth_date = request.club, request.team, request.birth_date
    return entries.save_entry(actor, entry)


@transaction.atomic
def decline(actor: User, request: EntryRequest) -> None:
    """The club that asked takes its request back in the same way."""
    is_family = _is_family(actor, request)
    if not (is_family or runs(actor, request.competition) or request.club == club_of(actor)):
        raise PermissionDenied
    message = gettext_noop("Your request to enter %(player)s for %(event)s was declined.")
    _close(actor, request, gettext_noop("Declined or took back a request to enter a player"), message)
    stored = EntryRequest.objects.filter(pk=request.pk)
    if is_family or request.family_declined:
        stored.update(is_waiting=False, family_declined=True)
    else:
        stored.delete()

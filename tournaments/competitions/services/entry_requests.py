"""A coach asks to enter someone else's player, and the family or the organiser answers."""

from copy import copy

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.models import Claim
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


def waiting() -> QuerySet[EntryRequest]:
    found = EntryRequest.objects.filter(section__in=queries.sections_to_come())
    return found.select_related("competition", "section__event", "player__unit", "club", "asked_by")


def for_family(user: User) -> QuerySet[EntryRequest]:
    return waiting().filter(player__in=players.with_aliases(player.pk for player in players.players_of(user)))


def made_by_club(user: User, competition: Competition) -> QuerySet[EntryRequest]:
    return waiting().filter(competition=competition, club=club_of(user), player__in=families.known_to(user))


def as_strangers_see(player: Player) -> Player:
    """No answer may depend on the register's birth date, or a coach could find it by guessing."""
    seen = copy(player.kept)
    seen.birth_date = None
    return seen


@transaction.atomic
def ask(actor: User, entry: Entry) -> None:
    """`entry` is unsaved. The request holds no place, and doesn't tell whether the player has entered otherwise."""
    club, player = entry.club, entry.person
    if club is None or club != club_of(actor) or not families.known_to(actor).filter(pk=player.pk).exists():
        raise PermissionDenied
    entries.begin(actor, entry)
    entries.require_admitted(entry.section, as_strangers_see(player), entry.birth_date)
    key = {"competition": entry.competition, "player": player, "club": club}
    request = EntryRequest.objects.filter(**key).first() or EntryRequest(**key)
    request.section, request.team, request.birth_date = entry.section, entry.team, entry.birth_date
    request.asked_by = actor
    audit.save(actor, gettext_noop("Asked to enter a player"), request, ["club", "team"])
    family = User.objects.filter(claims__state=Claim.State.CONFIRMED, claims__player=player)
    once, facts = (
        f"entry-request:{entry.competition.pk}:{club.pk}",
        {"club": club.name, "event": entry.competition.name},
    )
    message = gettext_noop("%(club)s asks to enter %(player)s for %(event)s. Agree or decline on your desk.")
    notify(family, message, reverse("desk"), once_key=f"{once}:{player.pk}", player=player.name, **facts)
    message = gettext_noop("%(club)s asks to enter players who are not its pupils for %(event)s.")
    notify([entry.competition.organiser], message, entry.competition.desk_url, once_key=once, **facts)


def _decides(user: User, request: EntryRequest) -> bool:
    return runs(user, request.competition) or request.player.kept in players.players_of(user)


def _close(actor: User, request: EntryRequest, action: str, message: str) -> None:
    Competition.objects.select_for_update(no_key=True).get(pk=request.competition_id)
    if not EntryRequest.objects.filter(pk=request.pk).exists():
        raise RefusalError(_("This has already been decided."))
    audit.record(actor, action, request)
    if families.known_to(request.asked_by).filter(pk=request.player_id).exists():
        link, facts = reverse("squad", args=[request.competition_id]), {"event": request.competition.name}
        notify({request.asked_by} - {actor}, message, link, player=request.player.name, **facts)
    EntryRequest.objects.filter(pk=request.pk).delete()


@transaction.atomic
def accept(actor: User, request: EntryRequest) -> Entry:
    """The player joins that club's squad for this competition, and doesn't become its pupil."""
    if not _decides(actor, request):
        raise PermissionDenied
    message = gettext_noop("%(player)s is now in your squad for %(event)s.")
    _close(actor, request, gettext_noop("Agreed to a request to enter a player"), message)
    entry = Entry(competition=request.competition, section=request.section, player=request.player.kept)
    entry.club, entry.team, entry.birth_date = request.club, request.team, request.birth_date
    return entries.save_entry(actor, entry)


@transaction.atomic
def decline(actor: User, request: EntryRequest) -> None:
    """The club that asked takes its request back in the same way."""
    if not (_decides(actor, request) or request.club == club_of(actor)):
        raise PermissionDenied
    message = gettext_noop("Your request to enter %(player)s for %(event)s was declined.")
    _close(actor, request, gettext_noop("Declined or took back a request to enter a player"), message)

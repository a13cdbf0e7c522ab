from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet

from federation.core.models import User
from federation.register.models import Player
from federation.site.permissions import Can, can
from ratings.pools.queries.players import with_aliases
from tournaments.competitions import admission
from tournaments.competitions.models import Entry, Section, SignupRequest
from tournaments.competitions.queries import sections_taking_entries, sections_to_come

# A request that names a player of the register and states no grade asks for nothing but the link.
LINK_ONLY = Q(grade=None, file="") & ~Q(stated_id="")
MAX_SECTIONS_JUDGED = 12


def is_link_only(request: SignupRequest) -> bool:
    return bool(request.stated_id) and not (request.grade_id or request.file)


def named_player(request: SignupRequest) -> Player | None:
    found = Player.objects.filter(public_id=request.stated_id).first()
    return found and found.kept


def decided_by(user: User) -> QuerySet[SignupRequest]:
    """Staff decide every request. A unit's officer decides those that only ask for a link to one of its players."""
    found = SignupRequest.objects.select_related("unit", "grade", "club", "user")
    if can(user, Can.VERIFY_GRADES):
        return found
    own = Player.objects.filter(public_id=OuterRef("stated_id"), unit__in=user.unit_ids, merged_into=None)
    return found.filter(LINK_ONLY, Exists(own))


def waiting_for(user: User) -> QuerySet[SignupRequest]:
    return decided_by(user).filter(state=SignupRequest.State.WAITING, is_asked_again=False)


def unsettled_requests(user: User) -> list[SignupRequest]:
    """The account's latest request for each person is shown while it waits, or if it was refused."""
    sent = SignupRequest.objects.filter(user=user).select_related("grade").order_by("pk")
    shown = (SignupRequest.State.WAITING, SignupRequest.State.REFUSED)
    return [each for each in {each.name: each for each in sent}.values() if each.state in shown]


def coming_entries(players: Sequence[Player], visible: QuerySet[Entry]) -> dict[int, list[Entry]]:
    """Each player's next competition comes first."""
    whose, found = with_aliases(player.pk for player in players), defaultdict(list)
    coming = visible.filter(player__in=whose, section__in=sections_to_come())
    for entry in coming.select_related("competition", "section__event").order_by("section__event__first_day", "pk"):
        found[whose[entry.player_id or 0]].append(entry)
    return found


def open_sections(players: Sequence[Player], entries: dict[int, list[Entry]]) -> dict[int, list[Section]]:
    """Each player gets one section that admits them from each of the next competitions that they have not entered."""
    found: dict[int, list[Section]] = defaultdict(list)
    settled = {(key, entry.competition_id) for key, own in entries.items() for entry in own}
    sections = sections_taking_entries().select_related("event", "competition", "lowest", "highest")
    judged = 0
    for section in sections.order_by("event__first_day", "pk") if players else ():
        fitting = [
            player
            for player in players
            if (player.pk, section.competition_id) not in settled
            and not admission.by_sex_and_age(section, player.sex, player.birth_date)
        ]
        if not fitting:
            continue
        for player, verdict in zip(fitting, admission.judged(section, fitting), strict=True):
            if not verdict.refusal:
                found[player.pk].append(section)
                settled.add((player.pk, section.competition_id))
        if (judged := judged + 1) == MAX_SECTIONS_JUDGED:
            break
    return found

"""Fixing starting ratings, keeping grades up to date, and hiding a player."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.access import Can, require
from federation.errors import RefusalError
from federation.models import Award, Player, Title, User
from federation.queries import batches
from federation.rules import Rulebook
from federation.services import audit, site
from ratings.pools import people, starts
from ratings.pools.models import Profile


def fix_starts(players: Collection[int], rules: Rulebook) -> dict[int, Profile]:
    """Under `site.lock()`. From here on, nothing in the register moves these players' starts."""
    found = starts.profiles(players, rules)
    Profile.objects.bulk_create([profile for profile in found.values() if profile._state.adding])
    return found


def _profile(player: Player) -> Profile:
    return fix_starts([player.pk], people.rulebook_on().rules)[player.pk]


def _refresh_grade(player: int) -> None:
    Profile.objects.filter(pk=player).update(grade=people.grades([player])[player])


def record_grade(player: Player, grade: Title | None, is_newcomer: bool) -> bool:
    """For a verified certificate, under `site.lock()`. Returns whether this was the first verification."""
    profile = Profile(player=player, source=Profile.Source.NONE) if is_newcomer else _profile(player)
    if is_first := profile.source == Profile.Source.NONE:
        profile.source = Profile.Source.CERTIFICATE
        profile.start = starts.start_of_grade(grade, people.rulebook_on().rules)
    profile.certified = people.highest([profile.certified, grade])
    profile.save()
    _refresh_grade(player.pk)
    return is_first


def before_new_titles(titles: Sequence[tuple[int, Title]]) -> None:
    """A later title changes the grade, and leaves the start."""
    for batch in batches(titles, 2000):
        found = fix_starts([player for player, _title in batch], people.rulebook_on().rules)
        known = Title.objects.in_bulk()
        for player, title in batch:
            found[player].grade = people.highest([known.get(found[player].grade_id), title])
        Profile.objects.bulk_update(found.values(), ["grade"], batch_size=200)


def follow_award(actor: User, award: Award) -> None:
    _refresh_grade(award.player_id)


def follow_merge(duplicate: Player, survivor: Player, merged: bool) -> None:
    """A request to be hidden holds for the merged player, and an undoing doesn't take it back."""
    if not Profile.objects.filter(pk__in=[duplicate.pk, survivor.pk]).exists():
        return
    pair = [_profile(duplicate), _profile(survivor)]
    if any(profile.is_hidden for profile in pair):
        Profile.objects.filter(pk__in=[duplicate.pk, survivor.pk]).update(is_hidden=True)
    for profile in pair:
        _refresh_grade(profile.pk)


@transaction.atomic
def set_hidden(actor: User, player: Player, hidden: bool, reason: str) -> None:
    require(actor, Can.VERIFY_GRADES)
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    site.lock()
    profile = _profile(player)
    profile.is_hidden = hidden
    profile.save()
    hid = gettext_noop("Hid a player from the open and ladder pages")
    audit.record(actor, hid if hidden else gettext_noop("Showed a hidden player again"), player, reason)

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Award, Player, Title
from federation.register.services import players as player_services
from federation.register.services import titles
from federation.rulebook.rules import Rulebook
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.pools import rules as pool_rules
from ratings.pools.models import Profile, Step
from ratings.pools.queries import players, starts


def fix_starts(players: Collection[int], rules: Rulebook) -> dict[int, Profile]:
    """It stores these players' starts, which the register no longer moves once they have played."""
    found = starts.profiles(players, rules)
    Profile.objects.bulk_create([each for each in found.values() if each._state.adding], ignore_conflicts=True)
    return found


def _profile(player: Player) -> Profile:
    return fix_starts([player.pk], players.rulebook_on().rules)[player.pk]


def _set_each(field: str, values: Mapping[int, object]) -> None:
    """There are few grades and starts, so one statement for each will do for any number of players."""
    by_value = defaultdict(list)
    for player, value in values.items():
        by_value[value].append(player)
    for value, keys in by_value.items():
        Profile.objects.filter(pk__in=keys).update(**{field: value})


def _refresh_grades(keys: Collection[int]) -> None:
    _set_each("grade", players.grades(list(keys)))


def add_newcomer(player: Player) -> None:
    Profile.objects.create(player=player, source=Profile.Source.NONE)


def unverified_among(keys: Collection[int]) -> set[int]:
    fix_starts(keys, players.rulebook_on().rules)
    whose = players.with_aliases(keys)
    verified = Profile.objects.filter(player__in=whose).exclude(source=Profile.Source.NONE)
    return set(keys) - {whose[key] for key in verified.values_list("player", flat=True)}


def verify_grade(actor: User, player: Player, grade: Title | None) -> tuple[bool, Award | None]:
    """It says whether it was the first verification, which fixes the start, and what it added to the register."""
    if is_first := bool(unverified_among([player.pk])):
        correct_start(player, grade)
    return is_first, award_verified(actor, player, grade, is_first)


def award_verified(actor: User, player: Player, grade: Title | None, is_first: bool) -> Award | None:
    """A later certificate counts from today, since the player's earlier events were played with the earlier grade."""
    held = players.grades([player.pk])[player.pk]
    if grade is None or (held and held.level >= grade.level):
        return None
    return titles.award_title(actor, player, grade, None if is_first else timezone.localdate(), Award.Basis.REGISTER)


def correct_start(player: Player, grade: Title | None, is_verified: bool = True) -> None:
    """The caller replays the player's events."""
    correct_starts({player.pk: grade}, is_verified)


def correct_starts(grades: Mapping[int, Title | None], is_verified: bool = True) -> None:
    rules, whose = players.rulebook_on().rules, players.with_aliases(grades)
    fix_starts(list(grades), rules)
    source = Profile.Source.CERTIFICATE if is_verified else Profile.Source.NONE
    Profile.objects.filter(player__in=whose).update(source=source)
    start_of = {grade: starts.start_of_grade(grade, rules) for grade in set(grades.values())}
    _set_each("start", {key: start_of[grades[kept]] for key, kept in whose.items()})


def keep_start(player: Player) -> None:
    """It is for a grade won in the pools. It changes no rating, so neither it nor a later certificate may fix the
    start."""
    _profile(player)
    Profile.objects.filter(pk=player.pk, source=Profile.Source.NONE).update(source=Profile.Source.CERTIFICATE)


def record_titles(titles: Sequence[tuple[int, Title]]) -> list[int]:
    """A title changes the grade and leaves the start, unless it is the first verification. Returns whose it is."""
    rules, known, levels = players.rulebook_on().rules, Title.objects.in_bulk(), starts.title_levels()
    found, first = fix_starts([player for player, _title in titles], rules), []
    for player, title in titles:
        profile = found[player]
        profile.grade = players.highest([known.get(profile.grade_id), title])
        if profile.source == Profile.Source.NONE:
            profile.source, profile.start = (
                Profile.Source.CERTIFICATE,
                pool_rules.graded_start(title.level, levels, rules),
            )
            first.append(player)
    Profile.objects.bulk_update(found.values(), ["grade", "source", "start"], batch_size=200)
    return first


def follow_awards(keys: Collection[int]) -> None:
    _refresh_grades(keys)
    follow_highest_grades(keys)


def follow_highest_grades(keys: Collection[int]) -> None:
    """It moves the start of each imported player who has no open event, so there is nothing to replay."""
    whose = players.with_aliases(keys)
    played = {whose[key] for key in Step.objects.filter(player__in=whose).values_list("player", flat=True)}
    waiting = Profile.objects.filter(
        pk__in=set(keys) - played, source=Profile.Source.REGISTER, player__merged_into=None
    )
    if stored := dict(waiting.values_list("pk", "start")):
        rules, levels = players.rulebook_on().rules, starts.title_levels()
        grades = players.grades(list(stored))
        found = {
            key: pool_rules.graded_start(grade.level, levels, rules) if grade else None for key, grade in grades.items()
        }
        _set_each("start", {key: start for key, start in found.items() if start != stored[key]})


def before_merge(duplicate: Player, survivor: Player) -> None:
    fix_starts([duplicate.pk, survivor.pk], players.rulebook_on().rules)


def follow_merge(duplicate: Player, survivor: Player) -> None:
    """A request to be hidden holds for the merged player, and an undoing doesn't take it back."""
    pair = [duplicate.pk, survivor.pk]
    if players.hidden_among(pair):
        Player.objects.filter(pk__in=pair).update(is_hidden=True)
    _refresh_grades(pair)


@transaction.atomic
def set_hidden(actor: User, player: Player, hidden: bool, reason: str) -> None:
    require(actor, Can.VERIFY_GRADES)
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    site.lock()
    player = Player.objects.get(pk=player.pk).kept
    player_services.require_not_erased(player)
    Player.objects.filter(pk=player.pk).update(is_hidden=hidden)
    hid = gettext_noop("Hid a player from the public")
    audit.record(actor, hid if hidden else gettext_noop("Showed a hidden player again"), player, reason)

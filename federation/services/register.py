from collections.abc import Iterator, Set
from datetime import date
from itertools import count, takewhile

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.access import Can, require
from federation.errors import RefusalError
from federation.identity.changes import LONG_AGO, latest_identity, real_identities, require_in_order
from federation.models import Arbiter, Award, FormerIdentity, Player, Title, Unit, User
from federation.models.register import FormerGrade, FormerUnitName
from federation.models.spellings import store_spellings
from federation.names import latin_key, name_key, romanised, syllables, tidy, unit_key
from federation.queries import find_unit
from federation.services import audit, site
from federation.signals import award_changed, player_added, titles_changing

PLAYER_FIELDS = ("public_id", "name", "latin_name", "sex", "birth_date", "unit", "guardian", "phone", "coach", "club")
ARBITER_FIELDS = ("public_id", "name", "grade", "grade_since", "valid_until", "unit")
SEARCH_KEYS = ("name_key", "pinyin_key", "initials_key", "latin_key")
ID_PREFIXES = {Player: "DJ", Arbiter: "CP"}


def fresh_ids(model: type[Player] | type[Arbiter], taken: Set[str] = frozenset()) -> Iterator[str]:
    """The prefix keeps them apart from a federation's own numbers. Hold `site.lock()` until they are saved."""
    prefix = ID_PREFIXES[model]
    ours = model.objects.filter(public_id__range=(prefix + "0" * 7, prefix + "9" * 7), public_id__regex=r"^..\d{7}$")
    last = ours.order_by("-public_id").values_list("public_id", flat=True).first()
    for number in count(int(last[2:]) + 1 if last else 1):
        if (public_id := f"{prefix}{number:07}") not in taken:
            yield public_id


def set_search_keys(player: Player) -> None:
    name = "" if player.merged_into_id else player.name
    parts = syllables(name)
    player.name_key = name_key(name)
    player.pinyin_key = "".join(parts)
    player.initials_key = "".join(part[0] for part in parts if part)
    plain = latin_key(player.latin_name or player.pinyin_key) if name else ""
    player.latin_key = "" if plain == player.pinyin_key else plain


def settle_latin_name(player: Player, stored: Player | None) -> None:
    """It is stored only where it differs from the pinyin. One given for an earlier name ends with that name."""
    player.latin_name = tidy(player.latin_name)
    is_left_over = stored and stored.latin_name == player.latin_name and stored.name_key != name_key(player.name)
    if player.latin_name and (is_left_over or player.latin_name == romanised(player.name)):
        player.latin_name = ""


def require_not_erased(person: Player | Arbiter | None) -> None:
    if person and person.is_erased:
        raise RefusalError(_("The record %s was erased on request, and can't be used again.") % person.public_id)


def former_identity(stored: Player, changed: Player, since: date | None) -> FormerIdentity | None:
    """Without `since`, the day of the change is unknown."""
    if (stored.name, stored.unit_id) == (changed.name, changed.unit_id):
        return None
    until = since or timezone.localdate()
    keys = {"name_key": stored.name_key, "pinyin_key": latin_key(stored.latin_name or stored.pinyin_key)}
    return FormerIdentity(
        player=changed, name=stored.name, unit_id=stored.unit_id, until=until, is_dated=bool(since), **keys
    )


@transaction.atomic
def save_player(
    actor: User, player: Player, reason: str = "", since: date | None = None, imported: bool = False
) -> Player:
    """`since` is the day from which a changed name or unit holds. Without it, that is today, or unknown if `imported`.

    An `imported` player counts as verified, and so is no newcomer to the listeners.
    """
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    if Player.objects.filter(pk=player.pk, merged_into__isnull=False).exists():
        raise RefusalError(_("The record %s has been merged into another.") % player.public_id)
    stored = Player.objects.filter(pk=player.pk).first()
    require_not_erased(stored)
    player.name = tidy(player.name)
    settle_latin_name(player, None if since == LONG_AGO else stored)
    player.public_id = player.public_id or next(fresh_ids(Player))
    set_search_keys(player)
    store_spellings([(player.name_key, player.pinyin_key)])
    if stored:
        player.is_hidden = stored.is_hidden
        if stored.sex != player.sex:
            require_sex_changeable(stored)
        player.sex_corrected = stored.sex_corrected or stored.sex != player.sex
        if former := former_identity(stored, player, since if since or imported else timezone.localdate()):
            former.save()
    is_new = player.pk is None
    action = gettext_noop("Added a player") if is_new else gettext_noop("Changed a player")
    audit.save(actor, action, player, [name for name in PLAYER_FIELDS if stored or getattr(player, name)], reason)
    if is_new and not imported:
        player_added.send(Player, player=player)
    return player


@transaction.atomic
def edit_player(actor: User, player: Player, reason: str, since: date | None, is_typo: bool) -> Player:
    """A changed name or unit holds from `since`, unless it only mends a typo, which the history leaves out."""
    site.lock()
    stored = Player.objects.filter(pk=player.pk).first()
    earlier = real_identities(stored) if stored else []
    if since:
        require_in_order(since, next((each.day for each in earlier if each.day), None))
    save_player(actor, player, reason, LONG_AGO if is_typo else since)
    if stored and is_typo:
        misnamed = [each.pk for each in takewhile(lambda each: each.name == stored.name, earlier)]
        misplaced = [each.pk for each in takewhile(lambda each: each.unit_id == stored.unit_id, earlier)]
        keys = {"name_key": player.name_key, "pinyin_key": player.latin_key or player.pinyin_key}
        FormerIdentity.objects.filter(pk__in=misnamed).update(name=player.name, **keys)
        FormerIdentity.objects.filter(pk__in=misplaced).update(unit=player.unit)
        # What was changed back never happened, and its day must not bar an earlier one.
        now = (player.name, player.unit_id)
        for undone in list(takewhile(lambda each: (each.name, each.unit_id) == now, real_identities(player))):
            undone.delete()
    return player


@transaction.atomic
def undo_change(actor: User, former: FormerIdentity, reason: str) -> None:
    """Takes back a player's latest transfer or rename, as one with the wrong day or of the wrong player."""
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    player = Player.objects.get(pk=former.player_id)
    if (latest := latest_identity(player)) is None or latest != former:
        raise RefusalError(_("Only the player's latest transfer or rename can be undone."))
    if player.name != latest.name:
        player.latin_name = ""
    player.name, player.unit = latest.name, latest.unit
    edit_player(actor, player, reason, None, is_typo=True)


def require_sex_changeable(player: Player) -> None:
    if award := player.awards.filter(title__for_women=True, revoked_on=None).first():
        raise RefusalError(_("%s is a women's title. The title officer must revoke it first.") % award.title)


@transaction.atomic
def correct_sex(actor: User, player: Player, sex: str, reason: str) -> None:
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    player.refresh_from_db()
    if player.sex == sex:
        raise RefusalError(_("Nothing has changed."))
    player.sex = sex
    save_player(actor, player, reason)


@transaction.atomic
def save_arbiter(actor: User, arbiter: Arbiter, reason: str = "") -> Arbiter:
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    if stored := Arbiter.objects.filter(pk=arbiter.pk).first():
        require_not_erased(stored)
        _keep_former_grade(stored, arbiter)
    arbiter.name = tidy(arbiter.name)
    arbiter.public_id = arbiter.public_id or next(fresh_ids(Arbiter))
    action = gettext_noop("Changed an arbiter") if arbiter.pk else gettext_noop("Added an arbiter")
    audit.save(actor, action, arbiter, [*ARBITER_FIELDS, "user"], reason)
    return arbiter


def _keep_former_grade(stored: Arbiter, arbiter: Arbiter) -> None:
    """Another grade from a later day is a new grade. Any other change mends a mistake."""
    since = arbiter.grade_since
    if arbiter.grade != stored.grade and since and since > (stored.grade_since or date.min):
        FormerGrade.objects.create(arbiter=stored, grade=stored.grade, since=stored.grade_since)
    elif last := stored.former_grades.first():
        if last.grade == arbiter.grade:
            arbiter.grade_since = last.since
            last.delete()
        elif since is None or since <= (last.since or date.min):
            raise RefusalError(_("Give the day of this grade. It must be later than that of the grade before it."))


@transaction.atomic
def save_unit(actor: User, unit: Unit, reason: str = "") -> Unit:
    require(actor, Can.EDIT_REGISTER)
    unit.name = tidy(unit.name)
    unit.key = unit_key(unit.name)
    if twin := Unit.objects.filter(key=unit.key).exclude(pk=unit.pk).first():
        raise RefusalError(_("The unit %s already exists.") % twin)
    # A name that is given again leads to its new bearer.
    FormerUnitName.objects.filter(key=unit.key).delete()
    if stored := Unit.objects.filter(pk=unit.pk).exclude(key=unit.key).first():
        FormerUnitName.objects.create(unit=unit, name=stored.name, key=stored.key)
    action = gettext_noop("Changed a unit") if unit.pk else gettext_noop("Added a unit")
    audit.save(actor, action, unit, ["name", "kind"], reason)
    return unit


def find_or_add_unit(actor: User, name: str) -> Unit:
    return find_unit(name) or save_unit(actor, Unit(name=name))


@transaction.atomic
def save_title(actor: User, title: Title, reason: str = "") -> Title:
    require(actor, Can.EDIT_REGISTER)
    action = gettext_noop("Changed a title") if title.pk else gettext_noop("Added a title")
    audit.save(actor, action, title, ["code", "name_zh", "name_en", "level", "for_women", "spellings"], reason)
    return title


@transaction.atomic
def award_title(actor: User, player: Player, title: Title, on: date | None, basis: str, reason: str = "") -> Award:
    """A title won by placing lifts the rating on the next list, so only title staff record one."""
    require(actor, Can.EDIT_REGISTER if basis == Award.Basis.REGISTER else Can.DECIDE_TITLES)
    site.lock()
    player = Player.objects.get(pk=player.pk).kept
    if title.for_women and not player.is_woman:
        raise RefusalError(_("%s is a women's title.") % title)
    _check_day(on, basis)
    earlier = player.awards.filter(title=title, revoked_on=None)
    if ended := earlier.filter(withdrawn_on__gte=on or date.min).first():
        raise RefusalError(_("This title was withdrawn on %s. A new award needs a later day.") % ended.withdrawn_on)
    held = earlier.filter(withdrawn_on=None).first()
    if held and (held.basis != Award.Basis.REGISTER or basis == Award.Basis.REGISTER):
        raise RefusalError(_("%(player)s already holds the title %(title)s.") % {"player": player, "title": title})
    titles_changing.send(Player, titles=[(player.pk, title)])
    # An archive's register file names titles whose awards are then recorded with their days.
    award = held or Award(player=player, title=title)
    award.awarded_on, award.basis = on, basis
    audit.save(actor, gettext_noop("Recorded a title"), award, ["title", "awarded_on", "basis"], reason)
    award_changed.send(Award, actor=actor, award=award)
    return award


def _check_day(on: date | None, basis: str) -> None:
    if on is None and basis != Award.Basis.REGISTER:
        raise RefusalError(_("Give the day of the award."))
    if on and on > timezone.localdate():
        raise RefusalError(_("The day of an award can't be in the future."))


@transaction.atomic
def correct_award(actor: User, award: Award, on: date | None, basis: str, reason: str) -> None:
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    award.refresh_from_db()
    if award.revoked_on:
        raise RefusalError(_("This title has already been revoked."))
    if (award.awarded_on, award.basis) == (on, basis):
        raise RefusalError(_("Nothing has changed."))
    _check_day(on, basis)
    award.awarded_on, award.basis = on, basis
    audit.save(actor, gettext_noop("Corrected a title's award"), award, ["awarded_on", "basis"], reason)
    award_changed.send(Award, actor=actor, award=award)


@transaction.atomic
def revoke_title(actor: User, award: Award, reason: str, needs: Can = Can.DECIDE_TITLES) -> None:
    """`needs` is less where staff take back a grade that they verified by mistake."""
    require(actor, needs)
    site.lock()
    award.refresh_from_db()
    if award.revoked_on:
        raise RefusalError(_("This title has already been revoked."))
    award.revoked_on, award.revocation_reason = timezone.localdate(), reason
    audit.save(actor, gettext_noop("Revoked a title"), award, ["revoked_on"], reason)
    # Where both of two merged records held the title, the alias has an award of it too.
    twins = Award.objects.filter(player__merged_into=award.player, title=award.title, revoked_on=None)
    twins.update(revoked_on=award.revoked_on, revocation_reason=reason)
    award_changed.send(Award, actor=actor, award=award)

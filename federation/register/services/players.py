from collections.abc import Iterator, Set
from datetime import date
from itertools import count, takewhile

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import latin_key, name_key, romanised, syllables, tidy
from federation.register.models import Arbiter, FormerIdentity, Player, store_spellings
from federation.register.queries.history import LONG_AGO, latest_identity, real_identities, require_in_order
from federation.register.signals import player_added
from federation.site import services as site
from federation.site.permissions import Can, require

PLAYER_FIELDS = ("public_id", "name", "latin_name", "sex", "birth_date", "unit", "guardian", "phone", "coach", "club")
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
    """A changed name or unit holds from `since`, unless it only fixes a typo, which the history leaves out."""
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
    """It takes back a player's latest transfer or rename, as one with the wrong day or of the wrong player."""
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

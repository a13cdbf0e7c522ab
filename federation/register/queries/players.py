from collections.abc import Mapping
from typing import Any

from django.db.models import F, Q, QuerySet

from federation.audit.caching import cached_table
from federation.core.names import latin_key, name_key
from federation.core.querysets import starts_with
from federation.register.models import FormerIdentity, OtherSpelling, Player
from federation.register.queries.units import find_unit


@cached_table
def latin_names() -> Mapping[tuple[str, str], str]:
    """It returns those that are not the pinyin, by ID and name: an old list may show a name that the player has
    left behind."""
    rows = Player.objects.exclude(latin_name="").values_list("public_id", "name", "latin_name")
    return {(public_id, name): latin for public_id, name, latin in rows}


def search_players(text: str) -> QuerySet[Player]:
    """It goes by the beginning of a name, a former name, its pinyin, initials or Latin form, or by ID."""
    players = Player.objects.select_related("unit").order_by("pinyin_key", "public_id")
    if not (key := name_key(text)):
        return players.none()
    return players.filter(
        starts_with("name_key", key)
        | starts_with("pinyin_key", key)
        | starts_with("initials_key", key)
        | starts_with("latin_key", latin_key(key) or key)
        | Q(name_key__in=_spelled_otherwise(key))
        | Q(pk__in=_named_outright(text, key))
    )


def find_players(text: str, most: int, with_hidden: bool = True) -> list[Player]:
    """It returns the first of `search_players`, read in the order of each index, so that a common surname costs
    no more.

    A last word that names a unit narrows the search to it.
    """
    players, (*words, last) = Player.objects.select_related("unit"), text.split() or [""]
    if not with_hidden:
        players = players.filter(is_hidden=False)
    if words and (unit := find_unit(last)):
        players, text = players.filter(unit=unit), " ".join(words)
    if not (key := name_key(text)):
        return []
    found = list(players.filter(pk__in=_named_outright(text, key)).order_by("pk"))
    prefixes = {"name_key": key}
    if (plain := latin_key(key)).isascii() and plain:
        prefixes |= {"pinyin_key": plain, "latin_key": plain, "initials_key": key}
    for field, prefix in prefixes.items():
        if len(found) < most:
            ordered = players.filter(starts_with(field, prefix)).order_by(field, "pk")
            found = list(dict.fromkeys([*found, *ordered[:most]]))
    if key.isascii() or "ü" in key:
        spelled = players.filter(name_key__in=_spelled_otherwise(key)[:most]).order_by("name_key", "pk")
        found = list(dict.fromkeys([*found, *spelled[: max(most - len(found), 0)]]))
    return found[:most]


def _spelled_otherwise(key: str) -> QuerySet[OtherSpelling, Any]:
    """It returns the keys of the names that another likely reading spells like this."""
    return OtherSpelling.objects.filter(starts_with("spelling", key)).order_by("spelling").values("name_key")


def _named_outright(text: str, key: str) -> list[int]:
    """It goes by ID, or by a former name or its pinyin."""
    by_id = Player.objects.filter(public_id__in=[text.strip(), text.strip().upper()]).values_list("pk", "merged_into")
    fits = starts_with("name_key", key)
    if (plain := latin_key(key)).isascii() and len(plain) > 1:
        fits |= starts_with("pinyin_key", plain)
    formerly = FormerIdentity.objects.filter(fits).exclude(name_key=F("player__name_key"))
    return [*(kept or pk for pk, kept in by_id), *formerly.values_list("player", flat=True)[:200]]

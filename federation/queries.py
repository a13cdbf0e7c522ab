from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from datetime import date
from itertools import islice
from typing import Any, TypeVar

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import get_language

from federation.models import Award, Federation, FormerIdentity, OtherSpelling, Player, RulebookVersion, Title, Unit
from federation.names import latin_key, name_key, unit_key
from federation.periods import Period
from federation.small_tables import remembered
from federation.traditional import to_traditional

T = TypeVar("T")
LOOKED_UP = 50_000


def batches(items: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def rows_for(rows: QuerySet[Any, Any], field: str, keys: Set[int] | None) -> Iterator[Any]:
    """The tuples that begin with one of `keys`, or all for None. A few are looked up; for many, a scan is quicker."""
    if keys is None:
        return rows.iterator(10_000)
    if len(keys) > LOOKED_UP:
        return (row for row in rows.iterator(10_000) if row[0] in keys)
    return (row for batch in batches(sorted(keys)) for row in rows.filter(**{f"{field}__in": batch}))


@remembered
def the_federation() -> Federation:
    return Federation.objects.get()


@remembered
def all_rulebooks() -> Sequence[RulebookVersion]:
    return list(RulebookVersion.objects.all())


@remembered
def all_titles() -> Sequence[Title]:
    """The highest first."""
    return list(Title.objects.all())


@remembered
def unit_names() -> Sequence[str]:
    return list(Unit.objects.values_list("name", flat=True))


@remembered
def latin_names() -> Mapping[tuple[str, str], str]:
    """Those that are not the pinyin, by ID and name: an old list may show a name that the player has left behind."""
    rows = Player.objects.exclude(latin_name="").values_list("public_id", "name", "latin_name")
    return {(public_id, name): latin for public_id, name, latin in rows}


def governing(versions: Iterable[RulebookVersion], period: Period) -> RulebookVersion:
    return max((each for each in versions if each.first_list <= period.name), key=lambda each: each.number)


def rulebook_for(period: Period) -> RulebookVersion:
    return governing(all_rulebooks(), period)


def starts_with(field: str, prefix: str) -> Q:
    """A prefix match that uses the index of a KeyField."""
    return Q(**{f"{field}__gte": prefix, f"{field}__lt": prefix + chr(0x10FFFF)})


def search_players(text: str) -> QuerySet[Player]:
    """By the beginning of a name, a former name, its pinyin, initials or Latin form, or by ID."""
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
    """The first of `search_players`, read in the order of each index, so that a common surname costs no more.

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
    """The keys of the names that another likely reading spells like this."""
    return OtherSpelling.objects.filter(starts_with("spelling", key)).order_by("spelling").values("name_key")


def _named_outright(text: str, key: str) -> list[int]:
    """By ID, or by a former name or its pinyin."""
    by_id = Player.objects.filter(public_id__in=[text.strip(), text.strip().upper()]).values_list("pk", "merged_into")
    fits = starts_with("name_key", key)
    if (plain := latin_key(key)).isascii() and len(plain) > 1:
        fits |= starts_with("pinyin_key", plain)
    formerly = FormerIdentity.objects.filter(fits).exclude(name_key=F("player__name_key"))
    return [*(kept or pk for pk, kept in by_id), *formerly.values_list("player", flat=True)[:200]]


def find_unit(name: str) -> Unit | None:
    key = unit_key(name)
    return Unit.objects.filter(Q(key=key) | Q(former_names__key=key)).first()


def units_by_key() -> dict[str, Unit]:
    """By their former names' keys too."""
    units = Unit.objects.annotate(former_key=F("former_names__key"))
    return {key: unit for unit in units for key in (unit.key, unit.former_key) if key is not None}


def titles_by_code() -> dict[str, Title]:
    return {title.code: title for title in all_titles()}


def title_names() -> dict[str, str]:
    """By code, in the reader's language."""
    if (language := get_language()) == "zh-hant":
        return {title.code: to_traditional(title.name_zh) for title in all_titles()}
    return {title.code: title.name_zh if language == "zh-hans" else title.name_en for title in all_titles()}


def title_key(spelling: str) -> str:
    return name_key(spelling).replace("-", "").replace("_", "")


def titles_by_spelling() -> dict[str, Title]:
    return {
        title_key(spelling): title
        for title in Title.objects.all()
        for spelling in (title.code, title.name_zh, title.name_en, *title.spellings.splitlines())
        if spelling.strip()
    }


def awards_held(day: date) -> QuerySet[Award]:
    """A revoked title counts as never held."""
    begun, not_ended = Q(awarded_on=None) | Q(awarded_on__lte=day), Q(withdrawn_on=None) | Q(withdrawn_on__gt=day)
    return Award.objects.filter(begun, not_ended, revoked_on=None)


def awards_shown() -> QuerySet[Award]:
    """Those held today that the public may see."""
    return awards_held(timezone.localdate()).filter(player__is_hidden=False)


def awards_of(player: Player) -> list[Award]:
    """Revoked ones too, the highest title first. They are kept with this instance of the player."""
    if "_awards" not in vars(player):
        awards, titles = list(player.awards.order_by("-pk")), {title.pk: title for title in all_titles()}
        for award in awards:
            award.title = titles.get(award.title_id) or award.title
        vars(player)["_awards"] = sorted(awards, key=lambda award: (-award.title.level, award.title.for_women))
    return list(vars(player)["_awards"])


def held_today(player: Player) -> list[Award]:
    today = timezone.localdate()
    standing = (award for award in awards_of(player) if not (award.revoked_on or award.withdrawn_on))
    return [award for award in standing if (award.awarded_on or today) <= today]


def awards_lowest_first(day: date) -> QuerySet[Award]:
    return awards_held(day).order_by("title__level", "-title__for_women", "title_id")


def best_titles(day: date, players: Iterable[int] | None = None) -> dict[int, Title]:
    """Each player's highest title on that day; of two on one level, the open one."""
    titles = {title.pk: title for title in all_titles()}
    awards = awards_lowest_first(day).values_list("player", "title")
    lowest_first = rows_for(awards, "player", None if players is None else set(players))
    return {player: titles.get(title) or Title.objects.get(pk=title) for player, title in lowest_first}

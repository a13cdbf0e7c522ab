"""A slip in one character of a name makes a second record, which no search by name finds."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from federation.core.names import HAN, name_key, syllables
from federation.register.models import Player

LARGEST_GROUP = 50  # where more in one unit share a birth date, it is a placeholder and no evidence
NAMED = 3


def at_most_one_apart(first: str, second: str) -> bool:
    """It says whether two name keys are equal, or with one character changed, added or left out."""
    shorter, longer = sorted((first, second), key=len)
    if len(shorter) == len(longer):
        return sum(a != b for a, b in zip(first, second, strict=True)) <= 1
    return any(longer[:index] + longer[index + 1 :] == shorter for index in range(len(longer)))


def could_be_renamed(old: str, new: str) -> bool:
    """It says whether one person could have borne both names: they share the surname, the given name or the sound."""
    first, second = name_key(old), name_key(new)
    if at_most_one_apart(first, second) or "".join(syllables(old)) == "".join(syllables(new)):
        return True
    if HAN.match(first):
        return first[0] == second[:1]
    return bool(set(map(name_key, old.split())) & set(map(name_key, new.split())))


def lookalikes(player: Player) -> list[Player]:
    """It returns others of the same unit and birth date, whose name is at most one character apart. `player` may
    be unsaved."""
    if not player.birth_date:
        return []
    others = Player.objects.filter(unit=player.unit_id, birth_date=player.birth_date, merged_into=None)
    found = others.exclude(pk=player.pk or 0).order_by("pk")
    return [other for other in found if at_most_one_apart(other.name_key, name_key(player.name))]


def lookalike_warning(player: Player) -> str:
    """The result is empty if there is nobody to warn of."""
    return warning_about(f"{other} ({other.public_id})" for other in lookalikes(player))


def warning_about(people: Iterable[str]) -> str:
    message = _("Almost the same name, with the same birth date and unit: %s. Check that this is another person.")
    return message % names if (names := _(", ").join(list(people)[:NAMED])) else ""

"""This module warns of a file's newcomers who may be in the register already, or higher up in the file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from django.utils.translation import gettext as _

from federation.core.names import name_key
from federation.core.querysets import batches
from federation.register.matching import PlayerMatcher, Wanted
from federation.register.models import FormerIdentity, Player
from federation.register.queries.lookalikes import LARGEST_GROUP, at_most_one_apart, warning_about

DAYS_AT_ONCE = 500


def with_former_names(newcomers: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Given each place and name, it yields places and their warnings."""
    message = _("Added as a new person, although %s once had this name. If it is the same person, give that ID.")
    for batch in batches(newcomers) if FormerIdentity.objects.exists() else ():
        matcher = PlayerMatcher(Wanted(name=name) for _place, name in batch)
        for place, name in batch:
            if renamed := [each for each in matcher.once_named(name) if each.name_key != name_key(name)]:
                yield place, message % renamed[-1].public_id


def with_like_names(newcomers: Iterable[tuple[str, str, str, date | None]]) -> Iterator[tuple[str, str]]:
    """Given each place, name, unit's key and birth date, it yields places and their warnings."""
    born_on: dict[date, list[str]] = defaultdict(list)
    for place, name, unit, born in newcomers:
        if born:
            born_on[born].append(f"{place}\0{name}\0{unit}")  # One string takes half the memory of a tuple of them.
    on_line = _("line %s")
    for days in batches(born_on, DAYS_AT_ONCE):
        groups: dict[tuple[str, date | None], list[tuple[str, str]]] = defaultdict(list)
        same_day = Player.objects.filter(birth_date__in=days, merged_into=None).order_by("pk")
        for unit, born, name, public_id in same_day.values_list("unit__key", "birth_date", "name", "public_id"):
            groups[unit, born].append((name, public_id))
        for day in days:
            for place, name, unit in (newcomer.split("\0") for newcomer in born_on[day]):
                if len(group := groups[unit, day]) <= LARGEST_GROUP:
                    if alike := [f"{n} ({at})" for n, at in group if at_most_one_apart(name_key(n), name_key(name))]:
                        yield place, warning_about(alike)
                    group.append((name, on_line % place))

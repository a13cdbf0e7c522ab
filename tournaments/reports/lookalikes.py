"""A newcomer may be in the register already, under a name that sounds the same or is one character apart."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Concat, Length, Substr
from django.db.models.lookups import In

from federation.core.names import name_key, syllables, unit_key
from federation.core.querysets import batches
from federation.register.models import Player

LOOKALIKES_SHOWN = 5
LONGEST_SOUGHT = 100  # characters
NAMES_AT_ONCE = 1000

Stated = tuple[str, str]  # a name and a unit
Lookalikes = Mapping[Stated, Sequence[Player]]


class _Candidate(NamedTuple):
    pk: int
    name_key: str
    pinyin_key: str
    unit_key: str
    public_id: str


def lookalikes(name: str, unit: str = "") -> list[Player]:
    return lookalikes_of([(name, unit)])[name, unit]


def lookalikes_of(people: Iterable[Stated]) -> dict[Stated, list[Player]]:
    """The closest come first. The register is read once for each thousand names."""
    found: dict[Stated, list[Player]] = {each: [] for each in people}
    for batch in batches((each for each in found if 0 < len(name_key(each[0])) <= LONGEST_SOUGHT), NAMES_AT_ONCE):
        sounds = {name: "".join(syllables(name)) for name, _unit in batch}
        index = _index({name_key(name) for name in sounds}, set(sounds.values()))
        closest = {(name, unit): _closest(index, name_key(name), sounds[name], unit_key(unit)) for name, unit in batch}
        wanted = {key for keys in closest.values() for key in keys}
        players = {each.pk: each for each in Player.objects.select_related("unit").filter(pk__in=wanted)}
        found |= {stated: [players[key] for key in keys] for stated, keys in closest.items()}
    return found


def _without(key: str, place: int) -> str:
    return key[:place] + key[place + 1 :]


def _marks_sought(key: str) -> list[tuple[int | None, str]]:
    """A mark is a place, and what is left of a registered name without the character there. None takes nothing out."""
    places = range(len(key) if len(key) > 1 else 0)
    differs = [(place, _without(key, place)) for place in places]
    return [*differs, *((place + 1, key) for place in places), *((None, rest) for _place, rest in differs)]


def _index(keys: Collection[str], sounds: Collection[str]) -> dict[object, list[_Candidate]]:
    rests = defaultdict(set)
    for place, rest in (mark for key in keys for mark in _marks_sought(key)):
        rests[place].add(rest)
    alike = Q(name_key__in=rests.pop(None, ()))
    alike |= Q(In(Substr("name_key", 2), rests.pop(0, ())))
    later = Q(pk__in=())
    for place, texts in rests.items():
        shortened = Concat(Substr("name_key", 1, place), Substr("name_key", (place or 0) + 2), output_field=TextField())
        later |= Q(length__in={len(text) + 1 for text in texts}) & Q(In(shortened, texts))
    alike |= (
        Q(In(Substr("name_key", 1, 1), {key[0] for key in keys})) & later
    )  # The first test spares most of the rest.
    near = Player.objects.alias(length=Length("name_key")).filter(alike).values("pk")
    index: dict[object, list[_Candidate]] = defaultdict(list)
    for each in _candidates(Player.objects.filter(Q(pk__in=near) | Q(pinyin_key__in=sounds))):
        key = each.name_key
        for mark in (each.pinyin_key, (None, key), *((place, _without(key, place)) for place in range(len(key)))):
            index[mark].append(each)
    return index


def _candidates(players: QuerySet[Player]) -> Iterable[_Candidate]:
    return map(_Candidate._make, players.values_list("pk", "name_key", "pinyin_key", "unit__key", "public_id"))


def _closest(index: dict[object, list[_Candidate]], key: str, sound: str, home: str) -> list[int]:
    def distance(each: _Candidate) -> tuple[bool, bool, bool, str]:
        return each.name_key != key, each.pinyin_key != sound, each.unit_key != home, each.public_id

    alike = {each for mark in (sound, *_marks_sought(key)) for each in index.get(mark, ())}
    return [each.pk for each in heapq.nsmallest(LOOKALIKES_SHOWN, alike, key=distance)]

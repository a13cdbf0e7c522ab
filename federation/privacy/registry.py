"""Each app registers its personal data here, from its `ready()`. A test fails for a model that none has listed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.db.models import Model, Q, QuerySet

from federation.privacy.sheets import DataSheet

if TYPE_CHECKING:
    from federation.privacy.person import Person

NO_ROW = Q(pk__in=())


@dataclass(frozen=True, kw_only=True)
class PersonalData:
    """This says where an app may hold something about a person, and how that is copied and erased."""

    # An erasure searches every text, JSON and file field of these. A name in a `CharField` is left to `erase`.
    models: Sequence[type[Model]]
    # These fields hold only keys, codes and figures, or else `erase` deals with them.
    not_searched: Mapping[type[Model], Sequence[str]] = field(default_factory=dict)
    # In these long tables, only the rows that match can come to say something new. The rest are searched before the
    # lock is taken.
    still_changing: Mapping[type[Model], Q] = field(default_factory=dict)
    # The `name` of these may contain a person's name without meaning that person.
    named_things: Sequence[type[Model]] = ()
    # It yields the sheets of the person's download.
    holdings: Callable[["Person"], Iterable[DataSheet]] = lambda _person: ()
    # It empties the app's own rows about the person.
    erase: Callable[["Person"], None] = lambda _person: None
    # It surrounds the whole erasure, and renews the digests of what changed.
    renew_checksums: Callable[["Person"], AbstractContextManager[object]] = nullcontext
    # It yields the rows that the search must leave alone.
    rows_of_namesakes: Callable[["Person"], Iterable[QuerySet[Any]]] = lambda _person: ()
    # It yields the primary keys of accounts that someone else still needs.
    accounts_in_use: Callable[["Person"], Iterable[int]] = lambda _person: ()


# The lowest app comes first.
registered: list[PersonalData] = []


def register(personal_data: PersonalData) -> None:
    if personal_data not in registered:
        registered.append(personal_data)


def fields_of_kind(*kinds: type) -> Iterator[tuple[type[Model], Any, bool]]:
    """It yields each registered model's fields of these kinds, and whether an erasure searches them."""
    for app in registered:
        for model in app.models:
            for each in model._meta.fields:
                if isinstance(each, kinds):
                    yield model, each, each.name not in app.not_searched.get(model, ())

"""These helpers read large tables in batches and by index."""

from collections.abc import Iterable, Iterator, Set
from itertools import islice
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

T = TypeVar("T")
LOOKED_UP = 50_000


def batches(items: Iterable[T], size: int = 5000) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def rows_for(rows: QuerySet[Any, Any], field: str, keys: Set[int] | None) -> Iterator[Any]:
    """It returns the tuples that begin with one of `keys`, or all for None. A few are looked up; for many, a scan
    is quicker."""
    if keys is None:
        return rows.iterator(10_000)
    if len(keys) > LOOKED_UP:
        return (row for row in rows.iterator(10_000) if row[0] in keys)
    return (row for batch in batches(sorted(keys)) for row in rows.filter(**{f"{field}__in": batch}))


def starts_with(field: str, prefix: str) -> Q:
    """It returns a prefix match that uses the index of a KeyField."""
    return Q(**{f"{field}__gte": prefix, f"{field}__lt": prefix + chr(0x10FFFF)})

"""An opening list is built while its import still holds much memory, so its rows take as little as they can."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import msgpack

from ratings.national.engine.listing import ListRow, ranked, row_from
from ratings.national.engine.versions import Engine


class CompactRows(Sequence[ListRow]):
    """Each row is kept as one string of bytes, in a quarter of its usual memory."""

    def __init__(self) -> None:
        self._rows: list[bytes] = []

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[ListRow]:
        return map(row_from, map(msgpack.decode, self._rows))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return row_from(msgpack.decode(self._rows[index]))

    def extend(self, rows: Iterable[ListRow]) -> None:
        self._rows += map(msgpack.encode, rows)

    def rank(self, engine: Engine) -> None:
        """It ranks the equals of one sex and rating at a time, and counts on from those above them."""
        equals: dict[tuple[str, int], array[int]] = defaultdict(lambda: array("q"))
        for index, row in enumerate(self):
            if row.rating is not None:
                equals[row.sex, row.rating].append(index)
        ahead: Counter[str] = Counter()
        for (sex, _rating), indexes in sorted(equals.items(), reverse=True):
            for index, row in zip(indexes, ranked([self[index] for index in indexes], engine), strict=True):
                place = (ahead[sex] + (row.rank or 0), ahead[sex] + (row.position or 0))
                self._rows[index] = msgpack.encode((*row[:-3], *place, row.listed))
            ahead[sex] += len(indexes)

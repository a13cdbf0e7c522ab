"""A long table takes a tenth of the memory when its rows are kept compressed."""

import pickle
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")
CHUNK = 2000


class PackedList(Sequence[T]):
    """It only grows, and is meant to be read in order. What it gives may be a copy, so a change to that is lost."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._chunks: list[bytes] = []
        self._tail: list[T] = []
        self._open: tuple[int, list[T]] = (-1, [])
        self.extend(items)

    def extend(self, items: Iterable[T]) -> None:
        for item in items:
            self._tail.append(item)
            if len(self._tail) == CHUNK:
                self._chunks.append(zlib.compress(pickle.dumps(self._tail), 1))
                self._tail = []

    def __len__(self) -> int:
        return len(self._chunks) * CHUNK + len(self._tail)

    def __iter__(self) -> Iterator[T]:
        for number in range(len(self._chunks) + 1):
            yield from self._chunk(number)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        number, offset = divmod(range(len(self))[index], CHUNK)
        return self._chunk(number)[offset]

    def _chunk(self, number: int) -> list[T]:
        if number == len(self._chunks):
            return self._tail
        if self._open[0] != number:
            self._open = (number, pickle.loads(zlib.decompress(self._chunks[number])))
        return self._open[1]

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.json import Encoder

from federation.core.querysets import batches
from ratings.national.engine.records import EventResult


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def result_digest(event: EventResult) -> str:
    return digest([event.code, event.first_day, event.last_day, event.system, event.games, sorted(event.ranked_first)])


def content_digest(rows: Iterable[Sequence[Any]], ledger: Iterable[Sequence[Any]]) -> str:
    """It is the digest of each row's compact JSON in UTF-8, a row to a line. Stored lists are verified by it:
    never change it."""
    hasher, encoder = hashlib.sha256(), Encoder()
    for table in (rows, ledger):
        for batch in batches(table):
            hasher.update(encoder.encode_lines(batch))
        hasher.update(b"|")
    return hasher.hexdigest()

import struct
from collections.abc import Iterable
from typing import Any

from django.db import models

from ratings.national.engine.records import PlayedGame

GAME = struct.Struct("<iiBB?")


def packed(games: Iterable[PlayedGame]) -> bytes:
    return b"".join(GAME.pack(*game) for game in games)


class GamesField(models.BinaryField):
    """This is an event's games, 11 bytes each. A close reads millions, and JSON would take it ten times as long."""

    def from_db_value(self, value: bytes | None, *args: Any) -> tuple[PlayedGame, ...] | None:
        return None if value is None else tuple(GAME.iter_unpack(value))

    def get_prep_value(self, value: Any) -> bytes | None:
        return value if value is None or isinstance(value, bytes) else packed(value)

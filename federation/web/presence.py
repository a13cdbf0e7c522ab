"""Few players have norms, ladder games or corrections. One query spares a player's page from looking for each."""

from collections.abc import Set
from typing import Any

from django.db import connection

from federation.register.models import Player

# Indexed foreign keys to a player, of tables that name few players. See `presence`.
sparse_keys: list[Any] = []


def _keys_naming(player: Player) -> Set[Any]:
    tests = (f'EXISTS (SELECT 1 FROM {key.model._meta.db_table} WHERE "{key.column}" = %s)' for key in sparse_keys)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(tests)}", [player.pk] * len(sparse_keys))
        return {key for key, found in zip(sparse_keys, cursor.fetchone(), strict=True) if found}


def is_named_in(player: Player, relation: Any) -> bool:
    """`relation` is such as `Norm.player`. The answers are kept with this instance of the player."""
    assert relation.field in sparse_keys
    if "_named_by" not in vars(player):
        vars(player)["_named_by"] = _keys_naming(player)
    return relation.field in vars(player)["_named_by"]

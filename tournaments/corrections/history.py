from collections import defaultdict
from dataclasses import dataclass

from federation.register.models import Player
from ratings.national.engine.records import Kind
from ratings.national.models import LedgerLine, Revision
from tournaments.corrections.causes import Cause, causes_of
from tournaments.corrections.models import Move
from tournaments.events.models import Event

SHOWN = 12


@dataclass(frozen=True)
class Revised:
    move: Move
    causes: list[Cause]
    # The player's own lines that differ: kind, event, and the old and the new change.
    lines: list[tuple[str, str, int | None, int | None]]


def revisions_of(player: Player) -> list[Revised]:
    """The latest comes first."""
    published = Move.objects.filter(player=player, comparison__after__state=Revision.State.PUBLISHED)
    found = published.select_related("comparison__after").defer("comparison__after__inputs")
    if not (moves := list(found.order_by("-comparison")[:SHOWN])):
        return []
    revisions = {key for move in moves for key in (move.comparison.before_id, move.comparison.after_id)}
    sheets: dict[int | None, dict[tuple[str, str], int]] = defaultdict(dict)
    for line in LedgerLine.objects.filter(revision__in=revisions, player=player).order_by("pk"):
        sheets[line.revision_id][line.kind, line.source if line.kind == Kind.EVENT else ""] = line.change
    codes = {code for sheet in sheets.values() for _kind, code in sheet}
    names = dict(Event.objects.filter(code__in=["", *codes]).values_list("code", "name"))
    revised = []
    for move in moves:
        old, new = sheets[move.comparison.before_id], sheets[move.comparison.after_id]
        differing = (key for key in old | new if old.get(key) != new.get(key))
        lines = [(key[0], names.get(key[1], key[1]), old.get(key), new.get(key)) for key in differing]
        revised.append(Revised(move, causes_of(move.comparison), lines))
    return revised

"""These functions say what each checksum covers. Stored checksums are checked by these, and a migration calls them:
never change one."""

from collections.abc import Sequence
from typing import Any

from ratings.national.closing.digests import content_digest, digest

# Not the players or the units, which a merge moves. The players are checked against the event's results.
ENTRANT = ("no", "rank", "rank_is_stated", "team_rank", "games")
AWARD = ("player", "revoked_on", "title", "awarded_on", "basis", "withdrawn_on")
MOVE = ("position", "public_id", "name", "before", "after", "listing")


def of_report(report: Any, entrants: Any) -> str:
    return digest([report.content, list(entrants.order_by("no").values_list(*ENTRANT))])


def of_notice(comparison: Any) -> str:
    moves = content_digest(comparison.moves.order_by("position").values_list(*MOVE).iterator(10_000), ())
    return digest(
        [comparison.before_id, comparison.causes, comparison.moved, comparison.joined, comparison.left, moves]
    )


def of_award(values: Sequence[Any]) -> str:
    """It takes the values of `AWARD`. The digest is short, since a register has one for each of its titles."""
    return digest(list(values))[:20]

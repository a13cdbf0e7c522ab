from collections.abc import Callable
from typing import Any

from federation.audit.caching import cached
from tournaments.events.models import Report

LARGE = 300  # players


def cached_checks(report: Report, check: Callable[[Report], dict[str, Any]]) -> dict[str, Any]:
    """A large report takes seconds to check. A smaller one is checked afresh, so it follows other drafts at once."""
    if len(report.content.get("rows", ())) <= LARGE:
        return check(report)
    return cached((check.__name__, report.pk), lambda: check(report), version=(report.edits, report.state), large=True)

"""The tests run with the caches on, as a site does."""

import sys
from pathlib import Path

from django.core.cache import caches

TESTS = Path(__file__).parent
PRODUCT = tuple(str(TESTS.parent / app) for app in ("federation", "ratings", "titles", "tournaments"))


def clear_caches(names=("default", "pages", "large")):
    for name in names:
        caches[name].clear()


def _is_a_service(path):
    return path.startswith(PRODUCT) and "models" not in path


def clear_after_writes_by_hand(execute, sql, *arguments):
    """A test that writes rows itself goes round the audit log. What the product writes must invalidate by itself."""
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        frame = sys._getframe(1)
        while frame and not _is_a_service(frame.f_code.co_filename):
            frame = frame.f_back
        if frame is None:
            clear_caches(("pages", "large"))
    return execute(sql, *arguments)

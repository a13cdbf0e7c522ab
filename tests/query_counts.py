from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext


def counts(client, paths):
    found = {}
    for path in paths:
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200, path
        found[path] = len(queries)
    return found

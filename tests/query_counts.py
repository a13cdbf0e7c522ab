from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.caches import clear_caches


def counts(client, paths):
    found = {}
    for path in paths:
        clear_caches()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200, path
        found[path] = len(queries)
    return found

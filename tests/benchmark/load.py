"""Requests against a running site."""

import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from urllib.parse import quote

CLIENTS = 4  # twice the workers, so that neither waits for a request


def fetch(port, path, body=None, headers=None):
    connection = HTTPConnection("127.0.0.1", port, timeout=300)
    try:
        connection.request("GET" if body is None else "POST", quote(path, safe="/?&=%"), body, headers or {})
        response = connection.getresponse()
        return response.status, response.read()
    except OSError:
        return 0, b""
    finally:
        connection.close()


@dataclass
class Traffic:
    seconds: float = 0
    times: list = field(default_factory=list)
    errors: int = 0

    @property
    def rate(self):
        return (len(self.times) - self.errors) / self.seconds

    @property
    def p95(self):
        """In milliseconds."""
        return 1000 * sorted(self.times)[len(self.times) * 95 // 100]


@contextmanager
def traffic(port, next_request, clients=CLIENTS):
    """Each client asks again as soon as it has its answer, until the block ends."""
    found, stop = Traffic(), threading.Event()

    def client():
        while not stop.is_set():
            request = next_request()
            began = time.perf_counter()
            status, _body = fetch(port, *request) if isinstance(request, tuple) else fetch(port, request)
            found.times.append(time.perf_counter() - began)
            found.errors += status != 200

    threads = [threading.Thread(target=client) for _ in range(clients)]
    began = time.perf_counter()
    for thread in threads:
        thread.start()
    try:
        yield found
    finally:
        stop.set()
        for thread in threads:
            thread.join()
        found.seconds = time.perf_counter() - began


def measure(port, next_request, seconds, clients=CLIENTS):
    """After a short run that lets the workers load their code."""
    for length in (seconds / 5, seconds):
        with traffic(port, next_request, clients) as found:
            time.sleep(length)
    return found

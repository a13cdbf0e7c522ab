"""Requests against a running site."""

import socket
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import quote

from django.conf import settings
from django.test import Client

from federation.web.middleware import SECOND_FACTOR_PASSED

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
CLIENTS = 4  # twice the workers, so that neither waits for a request


def fetch(port, path, body=None, headers=None):
    """Plain HTTP/1.0. The clients share the server's two cores, and `http.client` would take a tenth of them."""
    body = body.encode() if isinstance(body, str) else body
    lines = [f"{'POST' if body else 'GET'} {quote(path, safe='/?&=%')} HTTP/1.0", f"Host: 127.0.0.1:{port}"]
    lines += [f"{name}: {value}" for name, value in {**(headers or {}), "Content-Length": len(body or b"")}.items()]
    try:
        with socket.socket() as connection:
            connection.connect(("127.0.0.1", port))
            connection.sendall("\r\n".join([*lines, "", ""]).encode() + (body or b""))
            answer = b"".join(iter(lambda: connection.recv(2**18), b""))
    except OSError:
        return 0, b""
    return int(answer[9:12] or 0), answer.partition(b"\r\n\r\n")[2]


@dataclass
class Traffic:
    seconds: float = 0
    times: list = field(default_factory=list)
    errors: int = 0

    @property
    def rate(self):
        return (len(self.times) - self.errors) / self.seconds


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


def logged_in(user):
    """The headers of that account's browser, once it has passed the second step."""
    browser, token = Client(), "a" * 32
    browser.force_login(user)
    session = browser.session
    session[SECOND_FACTOR_PASSED] = True
    session.save()
    return {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session.session_key}; csrftoken={token}", "X-CSRFToken": token}

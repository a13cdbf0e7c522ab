"""A hall full of phones, each of which keeps its connection to `serve` open."""

import resource
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from federation.operations.hosting.server import raise_open_file_limit
from tests.paths import ROOT
from tests.processes.installation import Installation

pytestmark = [pytest.mark.slow, pytest.mark.any_database]
HARD_LIMIT = resource.getrlimit(resource.RLIMIT_NOFILE)[1]


def open_files(soft, hard):
    return f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"


@contextmanager
def phones(home, platform):
    """It starts `serve` after the code `platform`, and yields a function that opens one more connection to it."""
    raise_open_file_limit(4096)
    command = [sys.executable, "-c", f"{platform}; from federation.cli import main; main()", "serve", "--port", "0"]
    (site := Installation(home)).migrate()
    options = {"env": site.environment, "cwd": ROOT, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **options) as server, ExitStack() as stack:
        stack.callback(server.kill)
        port = urlsplit(next(line for line in server.stdout if line.startswith("Dengji is at")).split()[-1]).port
        yield lambda: stack.enter_context(closing(HTTPConnection("127.0.0.1", port, timeout=30)))


def status_of(connection, path="/robots.txt"):
    connection.request("GET", path)
    response = connection.getresponse()
    response.read()
    return response.status


@pytest.mark.skipif(0 <= HARD_LIMIT < 4096, reason="This system allows too few open files.")
def test_serve_holds_two_thousand_connections(tmp_path):
    with phones(tmp_path, open_files(1024, HARD_LIMIT)) as connect:
        held = [connect() for _phone in range(2000)]
        for connection in held:
            connection.send(b"GET /robots.txt HTTP/1.0\r\n")  # In a crowd, one that says nothing is soon closed.
        assert status_of(connect(), "/") == 200
        for connection in (*held[::50], held[-1]):
            connection.send(b"Host: 127.0.0.1\r\n\r\n")
            assert connection.sock.recv(12) == b"HTTP/1.0 200"


@pytest.mark.parametrize(
    ("platform", "crowd"),
    [(open_files(256, 256), 300), ("import select; del select.poll", 1100)],
    ids=["few open files", "no poll"],
)
def test_a_full_server_closes_idle_connections_for_a_newcomer(tmp_path, platform, crowd):
    with phones(tmp_path, platform) as connect:
        silent, stalled, arbiter = connect(), connect(), connect()
        assert status_of(silent) == 200
        stalled.send(b"GET / HTTP/1.1\r\n")
        for number in range(crowd):
            if number % 50 == 0:
                assert status_of(arbiter) == status_of(connect()) == 200
            connect().connect()
        assert status_of(connect(), "/") == status_of(arbiter) == 200
        assert silent.sock.recv(1) == stalled.sock.recv(1) == b""

"""`dengji serve` runs this web server. Browsers keep their connections open, so a hall full of phones needs
thousands."""

import select
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

MAX_CONNECTIONS = 2500
MAX_CONNECTIONS_WITHOUT_POLL = 500  # on Windows, select() takes 512 sockets
CROWD, SILENT_SECONDS_IN_A_CROWD = 100, 1
TOO_LARGE = b'<!doctype html><meta http-equiv="refresh" content="0; url=/too-large/">'
FILES_PER_CONNECTION = 2  # the rest are for the database, and for large bodies, which wait in temporary files


def raise_open_file_limit(wanted: int) -> int:
    """It returns how many of the wanted files this process may now open."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def connection_capacity() -> int:
    wanted = MAX_CONNECTIONS if hasattr(select, "poll") else MAX_CONNECTIONS_WITHOUT_POLL
    return raise_open_file_limit(wanted * FILES_PER_CONNECTION) // FILES_PER_CONNECTION


class _ErrorTask(ErrorTask):
    """Waitress refuses an oversized request before Django sees it, so the browser is sent to a page that says why."""

    def execute(self) -> None:
        if not isinstance(self.request.error, RequestEntityTooLarge) or self.request.path.startswith("/api/"):
            return super().execute()
        # While it is still sending, Chrome takes only an error for an answer, and would drop a redirect.
        self.status, self.content_length = "413 Content Too Large", len(TOO_LARGE)
        self.response_headers.append(("Content-Type", "text/html"))
        self.set_close_on_finish()
        return self.write(TOO_LARGE)


class _Channel(HTTPChannel):
    error_task_class = _ErrorTask


class Server(TcpWSGIServer):
    """When it is full, it closes the connection that has been silent longest. Waitress would stop accepting."""

    channel_class = _Channel

    def __init__(self, application: Callable[..., Any], listening: socket.socket, **options: Any) -> None:
        self.capacity = connection_capacity()
        super().__init__(
            application,
            _sock=listening,
            bind_socket=False,
            sockinfo=(listening.family, listening.type, listening.proto, listening.getsockname()),
            connection_limit=sys.maxsize,
            asyncore_use_poll=True,  # select() fails on a file descriptor above 1023
            cleanup_interval=1,
            recv_bytes=2**18,  # After each read, the loop waits its turn among the busy threads.
            **options,
        )

    def readable(self) -> bool:
        """A newcomer waits only while every connection has a request that is being answered."""
        return super().readable() and (not self._is_full() or bool(self._idle_channels()))

    def maintenance(self, now: float) -> None:
        """Waitress goes through every connection for each request, so in a crowd a phone keeps none between polls."""
        super().maintenance(now)
        for channel in self._idle_channels() if len(self.active_channels) > CROWD else ():
            is_between_requests = channel.request is None and not channel.total_outbufs_len
            if is_between_requests and now - channel.last_activity > SILENT_SECONDS_IN_A_CROWD:
                channel.will_close = True

    def handle_accept(self) -> None:
        idle = self._idle_channels() if self._is_full() else []
        super().handle_accept()
        if idle and len(self.active_channels) > self.capacity:
            min(idle, key=lambda channel: channel.last_activity).handle_close()

    def _is_full(self) -> bool:
        return len(self.active_channels) >= self.capacity

    def _idle_channels(self) -> list[Any]:
        return [channel for channel in self.active_channels.values() if not channel.requests]

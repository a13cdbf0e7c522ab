"""On an office's or a hall's network, the site has no name of its own."""

import socket
from contextlib import suppress

EVERY_ADDRESS = ("0.0.0.0", "::")
THIS_COMPUTER_ONLY = ("127.0.0.1", "localhost", "::1")


def own_addresses() -> list[str]:
    """It returns those that this computer's name stands for. On Linux that is often none but a loopback address."""
    with suppress(OSError):
        return [each for each in socket.gethostbyname_ex(socket.gethostname())[2] if not each.startswith("127.")]
    return []


def hosts_for(listening_on: str) -> list[str]:
    """It returns what people can type to reach it, written as in a web address."""
    if listening_on == "::":
        return ["[::1]"]
    if listening_on in EVERY_ADDRESS:
        return [*own_addresses(), "127.0.0.1"]
    return [f"[{listening_on}]" if ":" in listening_on else listening_on]

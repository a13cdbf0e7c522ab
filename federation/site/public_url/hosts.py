"""A URL's host tells who can reach it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

PRIVATE_DOMAINS = (".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal", ".corp")


def host_of(url: str) -> str:
    return (urlsplit(url).hostname or "").rstrip(".")


def is_public(url: str) -> bool:
    host = host_of(url)
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(PRIVATE_DOMAINS)


def reaches_other_devices(url: str) -> bool:
    host = host_of(url)
    try:
        address = ip_address(host)
    except ValueError:
        return host not in ("", "localhost") and not host.endswith(".localhost")
    return not (address.is_loopback or address.is_unspecified)

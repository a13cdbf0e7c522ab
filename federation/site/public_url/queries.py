import os
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest

from federation.site.public_url.hosts import is_public, reaches_other_devices
from federation.site.queries import the_federation


def served_url_file() -> Path:
    """`serve` writes its URL here, so that other commands know its host and port."""
    return Path(settings.DENGJI_HOME, "served-url")


def is_set_by_environment() -> bool:
    return is_public(settings.SITE_URL)


def public_url() -> str:
    """It is empty unless someone has stated a URL on the internet. No other may be printed on a lasting document."""
    return settings.SITE_URL if is_set_by_environment() else the_federation().public_url


def local_url() -> str:
    if "DENGJI_URL" not in os.environ:
        with suppress(FileNotFoundError):
            return served_url_file().read_text("utf-8").strip() or settings.SITE_URL
    return settings.SITE_URL


def site_url() -> str:
    """Mail and commands use this one, since they have no request."""
    return public_url() or local_url()


def reachable_url(request: HttpRequest) -> str:
    """This is the URL for a phone in the hall. It is empty if only this computer can open the site."""
    candidates = (public_url(), f"{request.scheme}://{request.get_host()}", local_url())
    return next(filter(reaches_other_devices, candidates), "")


def link_to_share(request: HttpRequest, path: str) -> str:
    return request.build_absolute_uri(reachable_url(request) + path)

"""Behind a proxy, headers say who the client is, and whether it used HTTPS."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

LOCAL_PEERS = ("", "127.0.0.1", "::1")  # empty on a Unix socket
UNKNOWN_PROXY = (
    "This site doesn't know the proxy that passed on the request. Its administrator must add the proxy's address "
    "to DENGJI_PROXIES.\n本站不认识转发这次请求的代理服务器。请管理员把它的地址加入 DENGJI_PROXIES。\n"
)


def _is_proxy(peer: str) -> bool:
    with suppress(ValueError):
        address = ip_address(peer)
        address = getattr(address, "ipv4_mapped", None) or address
        return address.is_loopback or any(address in network for network in settings.TRUSTED_PROXIES)
    return peer in LOCAL_PEERS


def client_address(get_response: Handler) -> Handler:
    """A proxy is believed if it is on this machine or in DENGJI_PROXIES. The client is the last address it names."""

    def handle(request: HttpRequest) -> HttpResponse:
        forwarded = request.META.get("HTTP_X_FORWARDED_FOR")
        came_by_https = request.META.get("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip() == "https"
        if _is_proxy(request.META.get("REMOTE_ADDR", "")):
            if forwarded:
                request.META["REMOTE_ADDR"] = forwarded.rpartition(",")[2].strip()
            if came_by_https:
                request.META["wsgi.url_scheme"] = "https"
        elif came_by_https and settings.SECURE_SSL_REDIRECT and not request.is_secure():
            # A redirect to HTTPS would only come back here.
            return HttpResponse(UNKNOWN_PROXY, content_type="text/plain; charset=utf-8", status=400)
        return get_response(request)

    return handle

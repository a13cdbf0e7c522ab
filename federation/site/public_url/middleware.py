from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from federation.site.public_url.hosts import host_of
from federation.site.public_url.queries import public_url

Handler = Callable[[HttpRequest], HttpResponse]


def accept_public_url(get_response: Handler) -> Handler:
    """The public URL is in the database, so the settings allow neither its host nor, for HTTPS, secure its cookies."""

    def handle(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            host = host_of(public_url())
            if host and (pattern := f"[{host}]" if ":" in host else host) not in settings.ALLOWED_HOSTS:
                settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, pattern]
        response = get_response(request)
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return handle

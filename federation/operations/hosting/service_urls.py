"""The URLs of the database, the broker and the mail server are taken as people write them."""

from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

TLS_FROM_THE_START = 465


def service_url(text: str) -> str:
    """None of these addresses has a fragment, so a `#` belongs to the password."""
    return text.replace("#", "%23")


def mail_settings(url: str) -> dict[str, Any]:
    try:
        found = dict(environ.Env.email_url_config(service_url(url)))
    except ValueError:
        # Without its cause, whose text holds a part of the password.
        message = "EMAIL_URL can't be read. In a password, write / as %2F, ? as %3F, [ as %5B and ] as %5D."
        raise ImproperlyConfigured(message) from None
    if found["EMAIL_PORT"] == TLS_FROM_THE_START:
        # The library takes smtps:// for STARTTLS, and on this port each side would wait for the other to speak.
        found |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return found

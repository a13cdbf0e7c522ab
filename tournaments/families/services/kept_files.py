"""A browser forgets its file when a form comes back with an error, so the site keeps it for a few hours."""

from datetime import timedelta
from secrets import token_hex

from django.core import signing
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from federation.jobs import services as jobs

FOLDER = "unsent"
KEPT_FOR = timedelta(hours=3)
SIGNER_SALT = "kept-files"


def keep(data: bytes) -> str:
    """Returns the token that brings it back."""
    return signing.dumps(default_storage.save(f"{FOLDER}/{token_hex(16)}", ContentFile(data)), salt=SIGNER_SALT)


def _name(token: str) -> str:
    try:
        name = str(signing.loads(token, salt=SIGNER_SALT, max_age=KEPT_FOR))
    except signing.BadSignature:
        return ""
    return name if default_storage.exists(name) else ""


def content(token: str) -> bytes | None:
    if not (name := _name(token)):
        return None
    with default_storage.open(name) as file:
        return bytes(file.read())


def discard(token: str) -> None:
    if name := _name(token):
        default_storage.delete(name)


@jobs.schedule.register()
def discard_old() -> None:
    for name in default_storage.listdir(FOLDER)[1] if default_storage.exists(FOLDER) else ():
        if default_storage.get_modified_time(f"{FOLDER}/{name}") < timezone.now() - KEPT_FOR:
            default_storage.delete(f"{FOLDER}/{name}")

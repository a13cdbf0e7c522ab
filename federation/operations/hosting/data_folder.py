import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def make_private(home: Path) -> None:
    """Only its owner may enter the folder, whoever made it, so the modes of the files inside don't matter."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if os.name != "posix":
        return
    mode = home.stat().st_mode
    # A sticky folder, such as /tmp, belongs to everyone, and closing it would break other programs.
    if mode & (stat.S_IRWXG | stat.S_IRWXO) and not mode & stat.S_ISVTX:
        with suppress(OSError):
            home.chmod(mode & stat.S_IRWXU)
    if home.stat().st_mode & stat.S_IRWXO:
        raise ImproperlyConfigured(
            f"Every user of this computer can enter the data folder {home}, and Dengji can't close it. "
            "Set DENGJI_HOME to a folder that is only for Dengji, and that belongs to the user who runs it."
        )


def secret_key(home: Path) -> str:
    """The folder and its key are created on first use."""
    make_private(home)
    path = home / "secret-key"
    if not path.exists():
        path.touch(mode=0o600)
    if not path.stat().st_size:
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()

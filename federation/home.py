"""The data folder."""

import secrets
from pathlib import Path


def secret_key(home: Path) -> str:
    """Create the folder and its key on first use."""
    path = home / "secret-key"
    if not path.exists():
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    if not path.stat().st_size:
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()

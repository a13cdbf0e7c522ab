"""An archive describes itself, with a SHA-256 checksum of every other file in it."""

import hashlib
from collections.abc import Iterable
from datetime import datetime
from zipfile import ZipFile

from pydantic import BaseModel

from federation.operations.backups.schema import Migration

NAME = "manifest.json"
FORMAT = 2  # the first had no checksums


class Manifest(BaseModel):
    format: int
    made_at: datetime
    migrations: list[Migration]
    rows: dict[str, int]
    checksums: dict[str, str] = {}


def write_member(archive: ZipFile, name: str, chunks: Iterable[bytes | bytearray]) -> str:
    """It returns the checksum of what it wrote."""
    checksum = hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as member:
        for chunk in chunks:
            member.write(chunk)
            checksum.update(chunk)
    return checksum.hexdigest()


def differences(archive: ZipFile, manifest: Manifest) -> list[str]:
    """It names the files that are missing, changed or added."""
    found = {}
    for member in archive.infolist():
        if member.filename != NAME and not member.is_dir():
            with archive.open(member) as file:
                found[member.filename] = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
    return sorted({name for name, _checksum in found.items() ^ manifest.checksums.items()})

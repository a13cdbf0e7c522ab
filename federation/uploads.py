"""Uploads are kept as received, under a name made from their content."""

import hashlib
import os
from pathlib import Path

from django.core.files.base import ContentFile
from django.db.models.fields.files import FieldFile


def keep(field: FieldFile, data: bytes) -> None:
    field.save(hashlib.sha256(data).hexdigest(), ContentFile(data), save=False)
    with Path(field.path).open("r+b") as file:
        os.fsync(file.fileno())  # on the disk before the row that names it is committed


def content(field: FieldFile) -> bytes:
    with field.open("rb") as file:
        return bytes(file.read())

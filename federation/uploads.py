"""Uploads are kept as received, under a name made from their content."""

import hashlib

from django.core.files.base import ContentFile
from django.db.models.fields.files import FieldFile


def keep(field: FieldFile, data: bytes) -> None:
    field.save(hashlib.sha256(data).hexdigest(), ContentFile(data), save=False)


def content(field: FieldFile) -> bytes:
    with field.open("rb") as file:
        return bytes(file.read())

"""Several apps' migrations encode their stored photos again, without the place and the time that a phone records."""

import hashlib
import io
import re
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from PIL import Image, ImageFile, ImageOps

PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF.{4}WEBP|.{4}ftypavif", re.DOTALL)
METADATA = re.compile(rb"exif|xmpmeta", re.IGNORECASE)
MIN_JPEG_SIDE = 2000  # A larger one is decoded at a fraction of its size.


def delete_on_commit(name: str) -> None:
    transaction.on_commit(partial(default_storage.delete, name))


def _encoded_again(data: bytes) -> bytes:
    """Returns nothing for a picture that can't be read. Of a truncated one, it keeps the part that there is."""
    file, was = io.BytesIO(), ImageFile.LOAD_TRUNCATED_IMAGES
    ImageFile.LOAD_TRUNCATED_IMAGES = True
    try:
        picture = Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "WEBP", "AVIF"])
        kind = "JPEG" if picture.format == "MPO" else picture.format
        picture.draft(None, (MIN_JPEG_SIDE, MIN_JPEG_SIDE))
        upright = ImageOps.exif_transpose(picture).convert("RGBA" if picture.has_transparency_data else "RGB")
        upright.info = {}
        upright.save(file, kind, quality=90)
    except (OSError, ValueError, EOFError, SyntaxError, RuntimeError, Image.DecompressionBombError):
        return b""
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = was
    return file.getvalue()


def encode_again(rows: QuerySet[Any], field: str) -> None:
    """The old file goes only once its row names the new one, so an interrupted upgrade loses nothing."""
    for key, name in list(rows.exclude(**{field: ""}).values_list("pk", field)):
        if not default_storage.exists(name):
            continue
        with default_storage.open(name) as file:
            old = file.read()
        if not PICTURE.match(old):
            continue
        new = _encoded_again(old)
        if not new and not METADATA.search(old):
            continue  # It shows nothing, and tells nothing.
        path = PurePosixPath(name).with_name(hashlib.sha256(new).hexdigest())
        rows.filter(pk=key).update(**{field: default_storage.save(str(path), ContentFile(new))})
        delete_on_commit(name)

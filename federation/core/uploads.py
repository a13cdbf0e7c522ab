"""Uploads are kept as received, under a name made from their content."""

import hashlib
import io
import os
import warnings
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db.models.fields.files import FieldFile
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError

PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
# A JPEG is decoded at a fraction of its size, and phones make large ones.
MAX_PIXELS, MAX_JPEG_PIXELS = 50_000_000, 110_000_000


class _Written(UploadedFile):
    """Storage moves a file that has a temporary path, where it would copy any other."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.BytesIO(), path.name)
        self.path = path

    def temporary_file_path(self) -> str:
        return str(self.path)


def keep(field: FieldFile, data: bytes) -> None:
    """The file gets its name only once all of it is on the disk, and before the row that names it is committed."""
    refuse_huge_picture(data)
    Path(settings.MEDIA_ROOT).mkdir(parents=True, exist_ok=True)
    file = NamedTemporaryFile(dir=Path(settings.MEDIA_ROOT).parent, prefix="receiving-", delete=False)  # noqa: SIM115
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        field.save(hashlib.sha256(data).hexdigest(), _Written(Path(file.name)), save=False)
    finally:
        Path(file.name).unlink(missing_ok=True)


def refuse_huge_picture(data: bytes) -> None:
    """A small file can unpack into a picture that stops the browser, or the server, that opens it."""
    if not data.startswith(PICTURES):
        return
    from PIL import Image

    most = MAX_JPEG_PIXELS if data.startswith(b"\xff") else MAX_PIXELS
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data)) as picture:
            is_huge = picture.width * picture.height > most
    except Image.DecompressionBombError:
        is_huge = True
    except (OSError, ValueError):
        return  # no picture after all, which is for the caller to judge
    if is_huge:
        raise RefusalError(_("The picture has over %s million pixels. Save a smaller copy.") % (most // 10**6))


def content(field: FieldFile) -> bytes:
    with field.open("rb") as file:
        return bytes(file.read())

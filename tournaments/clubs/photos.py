"""Pictures as phones make them: large, turned by a tag, and often HEIC, which few browsers show."""

import io

import pi_heif
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from federation.errors import RefusalError

MAX_PHOTO_BYTES = 30 * 2**20
LONGEST_SIDE = 2400  # enough to read a certificate's small print
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF")

pi_heif.register_heif_opener()


def open_picture(data: bytes) -> Image.Image:
    """Upright, and no larger than is needed."""
    try:
        picture = Image.open(io.BytesIO(data), formats=FORMATS)
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        return ImageOps.exif_transpose(picture)
    except (OSError, ValueError, EOFError, SyntaxError, RuntimeError, Image.DecompressionBombError) as fault:
        raise RefusalError(_("The file is not a photo that can be read (JPEG, HEIC, PNG or WebP).")) from fault


def as_jpeg(data: bytes) -> bytes:
    jpeg = io.BytesIO()
    open_picture(data).convert("RGB").save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()

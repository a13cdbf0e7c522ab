"""Pictures as phones make them: large, turned by a tag, and often HEIC, which few browsers show."""

import io

import pi_heif
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from federation.errors import RefusalError
from federation.uploads import refuse_huge_picture

MAX_PHOTO_BYTES = 30 * 2**20
MOST_HEIC_PIXELS = 64_000_000  # it is decoded whole, and a phone's largest has about 50 million
LONGEST_SIDE = 2400  # enough to read a certificate's small print
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF")

pi_heif.register_heif_opener()


def open_picture(data: bytes) -> Image.Image:
    """Upright, and no larger than is needed."""
    refuse_huge_picture(data)
    try:
        picture = Image.open(io.BytesIO(data), formats=FORMATS)
        if picture.format in ("HEIF", "AVIF") and picture.width * picture.height > MOST_HEIC_PIXELS:
            message = _("The picture has over %s million pixels. Save a smaller copy.")
            raise RefusalError(message % (MOST_HEIC_PIXELS // 10**6))
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        return ImageOps.exif_transpose(picture)
    except (OSError, ValueError, EOFError, SyntaxError, RuntimeError, Image.DecompressionBombError) as fault:
        raise RefusalError(_("The file is not a photo that can be read (JPEG, HEIC, PNG or WebP).")) from fault


def as_jpeg(data: bytes) -> bytes:
    jpeg = io.BytesIO()
    open_picture(data).convert("RGB").save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()

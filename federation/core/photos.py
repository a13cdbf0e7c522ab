"""Every uploaded photo is encoded again, which leaves only its pixels: a phone also records where it was taken."""

import io
import re
import threading
from math import sqrt

from django.utils.translation import gettext as _
from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from federation.core.errors import RefusalError
from federation.core.uploads import refuse_huge_picture

MAX_PHOTO_BYTES = 80 * 2**20
# A phone's JPEG is decoded at a fraction of its size. Any other picture is decoded whole.
MAX_JPEG_PIXELS, MAX_WHOLE_PIXELS = 260_000_000, 52_000_000
MAX_STORED_BYTES = 490_000
PHOTO_PIXELS = 2_500_000  # This is enough to read a certificate's small print.
PORTRAIT_PIXELS = 480_000  # Even pure noise then takes under 500 KB.
DOCUMENT_PIXELS = 12_000_000  # A long screenshot of several pages stays legible.
SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "WEBP": rb"RIFF.{4}WEBP",
    "AVIF": rb".{4}ftyp(.{4}){0,8}avi[fs]",
    "HEIC": rb".{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)",
}

# Concurrent uploads would multiply the memory that decoding takes.
_decoding = threading.RLock()


def format_of(data: bytes) -> str:
    return next((name for name, signature in SIGNATURES.items() if re.match(signature, data, re.DOTALL)), "")


def open_picture(data: bytes, max_pixels: int = PHOTO_PIXELS) -> Image.Image:
    """Returns its pixels alone, upright, in RGB or RGBA."""
    kind = format_of(data)
    if kind == "HEIC":
        raise RefusalError(_("This is a HEIC photo, which the site can't read. Send a screenshot of it, or a JPEG."))
    if not kind:
        raise RefusalError(_("The file is not a photo that can be read (JPEG, PNG or WebP)."))
    try:
        with _decoding:
            return _decoded(_opened(data, kind), max_pixels)
    except (OSError, ValueError, EOFError, SyntaxError, RuntimeError, Image.DecompressionBombError) as fault:
        raise RefusalError(_("The photo is damaged or incomplete. Choose it again, or take another.")) from fault


def _opened(data: bytes, kind: str) -> Image.Image:
    file, limit = io.BytesIO(data), MAX_WHOLE_PIXELS
    picture: Image.Image
    if kind == "JPEG":
        picture = JpegImageFile(file)  # `Image.open` refuses 200 million pixels, however few would be decoded.
        # The header ends with that of the first scan. With several scans, the decoder holds the whole picture.
        scans_all_colours = data.startswith(b"\xff\xda", file.tell() - 8 - 2 * picture.layers)
        if scans_all_colours and not picture.info.get("progressive"):
            limit = MAX_JPEG_PIXELS
    else:
        refuse_huge_picture(data)
        picture = Image.open(file, formats=[kind])
    if picture.width * picture.height > limit:
        raise RefusalError(_("The picture has over %s million pixels. Save a smaller copy.") % (limit // 10**6))
    return picture


def _decoded(picture: Image.Image, max_pixels: int) -> Image.Image:
    scale = min(sqrt(max_pixels / (picture.width * picture.height)), 1)
    size = max(int(picture.width * scale), 1), max(int(picture.height * scale), 1)
    picture.draft(None, size)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    picture = picture if picture.mode == mode else picture.convert(mode)
    picture.thumbnail(size)
    ImageOps.exif_transpose(picture, in_place=True)
    return Image.frombytes(mode, picture.size, picture.tobytes())


def _encoded(picture: Image.Image, kind: str) -> bytes:
    file = io.BytesIO()
    try:
        picture.save(file, kind, quality=85)
    except (OSError, ValueError) as fault:  # A side is longer than the format allows.
        raise RefusalError(_("The file is not a photo that can be read (JPEG, PNG or WebP).")) from fault
    return file.getvalue()


def as_jpeg(data: bytes, max_pixels: int = PHOTO_PIXELS) -> bytes:
    with _decoding:
        page = picture = open_picture(data, max_pixels)
        if picture.mode == "RGBA":
            page = Image.new("RGB", picture.size, "white")
            page.paste(picture, mask=picture)
        while len(jpeg := _encoded(page, "JPEG")) > MAX_STORED_BYTES:
            scale = 0.95 * sqrt(MAX_STORED_BYTES / len(jpeg))
            page = page.resize((max(int(page.width * scale), 1), max(int(page.height * scale), 1)))
        return jpeg


def without_metadata(data: bytes) -> bytes:
    """A picture keeps its format, and any other file stays as it is."""
    kind = format_of(data)
    if not kind:
        return data
    with _decoding:
        return _encoded(open_picture(data, DOCUMENT_PIXELS), kind)

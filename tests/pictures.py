"""Pictures as phones make them."""

import io
from pathlib import Path

from PIL import ExifTags, Image

HEIC = (Path(__file__).parent / "turned.heic").read_bytes()

CAMERA = "SecretPhone"


def photo(kind="JPEG", size=(64, 32), **options):
    """Its tags say where it was taken, and that it lies on its side."""
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, CAMERA
    exif.get_ifd(ExifTags.IFD.GPSInfo).update({1: "N", 2: (32.0, 3.0, 0.0), 3: "E", 4: (118.0, 47.0, 0.0)})
    picture = Image.linear_gradient("L").resize(size).convert("RGB")
    picture.save(file, kind, exif=exif, comment=CAMERA, xmp=CAMERA.encode(), **options)
    return file.getvalue()


def is_clean_and_upright(data, size=(32, 64)):
    picture = Image.open(io.BytesIO(data))
    return picture.size == size and not picture.getexif() and CAMERA.encode() not in data


def grey_jpeg(width, height):
    """It is built from the bits of one plain block, since the pixels of a large one would take 800 MB."""
    file = io.BytesIO()
    Image.new("RGB", (16, 16), "grey").save(file, "JPEG")
    data = file.getvalue()
    frame, scan = data.index(b"\xff\xc0") + 5, data.index(b"\xff\xda") + 14
    header = data[:frame] + height.to_bytes(2) + width.to_bytes(2) + data[frame + 4 : scan]
    return header + data[scan:-2] * (width // 16 * (height // 16)) + data[-2:]

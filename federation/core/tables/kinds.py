"""A file's kind is told by its content, since file names mislead."""

import io
import zipfile
from enum import Enum, auto

from federation.core.findings import UnreadableError, error

MAX_UNPACKED_BYTES = 50 * 1024 * 1024
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
SIGNATURES = {
    b"%PDF": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"GIF87a": "GIF", b"GIF89a": "GIF", b"II*\0": "TIFF",
    b"MM\0*": "TIFF", b"{\\rtf": "RTF", b"Rar!": "RAR", b"7z\xbc\xaf": "7z", b"\x1f\x8b": "gzip",
}  # fmt: skip
ZIPPED_DOCUMENTS = {"word/document.xml": "Word", "ppt/presentation.xml": "PowerPoint", "xl/workbook.bin": "XLSB"}


class Kind(Enum):
    TEXT = auto()
    XLSX = auto()
    XLS = auto()
    ODS = auto()


def wrong_kind(name: str) -> UnreadableError:
    return UnreadableError(error("wrong_kind_of_file", kind=name))


def too_large_unpacked(limit: int) -> UnreadableError:
    return UnreadableError(error("file_too_large.unpacked", limit=f"{limit / 2**20:g}"))


def kind_of(data: bytes, max_unpacked: int) -> Kind:
    for signature, name in SIGNATURES.items():
        if data.startswith(signature):
            raise wrong_kind(name)
    if data.startswith(OLE):
        return _kind_of_ole(data)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _kind_of_zip(data, max_unpacked)
    return Kind.TEXT


def _kind_of_ole(data: bytes) -> Kind:
    def has_stream(name: str) -> bool:
        return f"{name}\0".encode("utf-16-le") in data

    if has_stream("EncryptedPackage"):
        raise UnreadableError(error("encrypted_file"))
    if has_stream("WordDocument") and not has_stream("Workbook"):
        raise wrong_kind("Word")
    return Kind.XLS


def _kind_of_zip(data: bytes, max_unpacked: int) -> Kind:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as cause:
        raise UnreadableError(error("damaged_file")) from cause
    names = {member.filename for member in members}
    for member_name, name in ZIPPED_DOCUMENTS.items():
        if member_name in names:
            raise wrong_kind(name)
    if sum(member.file_size for member in members) > max_unpacked:
        raise too_large_unpacked(max_unpacked)
    if any(member.flag_bits & 1 for member in members):
        raise UnreadableError(error("encrypted_file"))
    if "xl/workbook.xml" in names:
        return Kind.XLSX
    if b"opendocument.text" in data[:100]:
        raise wrong_kind("ODT")
    if "content.xml" in names:
        return Kind.ODS
    raise wrong_kind("ZIP")

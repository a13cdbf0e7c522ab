"""A table in an archive is PostgreSQL's COPY text, with each value spelled so that both databases read it."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import Field, Model

NULL = r"\N"
ESCAPES = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
ESCAPED = re.compile(r"\\(.)")


class Spelling(NamedTuple):
    """It says how each database's SQL writes a column, and what SQLite needs done to the text."""

    postgresql: str = "{}"
    sqlite: str = "{}"
    read: Callable[[str], Any] | None = None


PLAIN = Spelling()
TEXT = Spelling(
    sqlite=r"replace(replace(replace(replace({}, '\', '\\'), char(9), '\t'), char(10), '\n'), char(13), '\r')"
)
SPELLINGS = {
    "BinaryField": Spelling(
        sqlite=r"'\\x' || iif({0} IS NULL, NULL, hex({0}))", read=lambda text: bytes.fromhex(text[2:])
    ),
    "BooleanField": Spelling(postgresql="{}::int"),
    "DateTimeField": Spelling(postgresql="replace(to_char({}, 'YYYY-MM-DD HH24:MI:SS.US'), '.000000', '')"),
    "DateField": Spelling(postgresql="to_char({}, 'YYYY-MM-DD')"),
    "DecimalField": PLAIN,
    "FloatField": Spelling(sqlite="nullif(quote({}), 'NULL')", read=float),
    "TimeField": PLAIN,
    "UUIDField": Spelling(postgresql="replace({}::text, '-', '')"),
    **dict.fromkeys(("CharField", "FileField", "JSONField", "SlugField", "TextField"), TEXT),
}


def fields_of(model: type[Model]) -> "list[Field[Any, Any]]":
    return sorted(model._meta.local_concrete_fields, key=lambda field: str(field.column))


def spelling(field: "Field[Any, Any]") -> Spelling:
    while field.is_relation:
        field = field.target_field  # type: ignore[attr-defined]
    kind = field.get_internal_type()
    return PLAIN if kind.endswith(("IntegerField", "AutoField")) else SPELLINGS[kind]


def unescape(text: str) -> str:
    return ESCAPED.sub(lambda found: ESCAPES.get(found[1], found[1]), text)

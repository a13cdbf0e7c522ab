"""A kind of import is a subclass of `Importer`, which its feature registers with `@register`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from django import forms
from django.utils.translation import gettext_lazy as _
from import_export.resources import Resource

from federation.core.features import import_features
from federation.core.models import User
from federation.core.tables.chinese import LANGUAGES, in_script
from federation.core.tables.kinds import MAX_UNPACKED_BYTES
from federation.core.tables.reader import MAX_BYTES
from federation.imports.columns import Column
from federation.imports.rows import Outcome, Row
from federation.site.switches import is_on

NOT_READ = ""  # in place of a column's name
# A whole register or archive is far longer than any other file.
MAX_ARCHIVE_BYTES, MAX_ARCHIVE_UNPACKED_BYTES = 100 * 2**20, 500 * 2**20


class TableResource(Resource):
    """This is the part of an import that needs no database: its `Column` fields, and how it reads odd lines."""

    one_of: ClassVar[Sequence[str]] = ()  # At least one of these columns is needed.
    max_bytes: ClassVar[int] = MAX_BYTES
    max_unpacked_bytes: ClassVar[int] = MAX_UNPACKED_BYTES
    batch_size: ClassVar[int] = 5000
    packs_rows: ClassVar[bool] = False  # It spares memory, and `survey` is then called in place of `prepare`.
    example: ClassVar[Sequence[Mapping[str, str]]] = ()

    @property
    def columns(self) -> dict[str, Column]:
        return dict(self.fields)

    @property
    def offered_columns(self) -> dict[str, Column]:
        """A column of a system that is off is still read, but the page and the example file leave it out."""
        return {name: column for name, column in self.fields.items() if is_on(column.system)}

    def guess(self, text: str) -> str | None:
        """It names the column that a value looks like. It is asked only where there is no header."""
        return next((name for name, column in self.fields.items() if column.shape.fullmatch(text)), None)

    def name_columns(self, headings: Sequence[str], known: list[str]) -> list[str]:
        """A kind whose headings are the user's own, such as levels, names the columns that are not known."""
        return known

    def is_sideways(self, cells: Sequence[str]) -> bool:
        """A kind that may be written with a column for each row tells so from one of the sheet's lines."""
        return False

    def sort_words(self, line: str) -> Sequence[tuple[str | None, str]] | None:
        """A kind that takes freely typed lines gives each word with its column, or with None if it can't tell."""
        return None

    def read_title(self, text: str) -> Mapping[str, str]:
        """It returns what a title row, or a sheet's name, says of the rows below it."""
        return {}

    def reason_to_leave_out(self, filled: Sequence[str]) -> str:
        """It sees a row's cells before they are put into columns."""
        return ""

    def example_rows(self, language: str) -> Iterator[list[str]]:
        is_chinese, columns = language in LANGUAGES, self.offered_columns
        yield [in_script(each.spellings[0], language) if is_chinese else name for name, each in columns.items()]
        for row in self.example:
            yield [in_script(row.get(name, ""), language) for name in columns]

    def receive(self, data: bytes, encoding: str) -> None:
        """It sees the file as it came, and the encoding if the user chose one."""

    def survey(self, rows: Iterable[Row]) -> None:
        """It may go through copies of all the usable rows as often as it needs, before any value is read."""

    def prepare(self, rows: Sequence[Row]) -> None:
        """It sees the cells of all the usable rows once, before any value is read."""

    def check_rows(self, rows: Sequence[Row]) -> None:
        """It gives a batch of usable rows their statuses and instances, and writes nothing."""

    def describe(self, row: Row) -> Iterable[str]:
        """It says what a usable row will be saved as, for the preview. A confirmation holds only while this does."""
        return [row.text]


class Importer(TableResource):
    """An instance serves one run. `subject` is the key of what the rows go into, such as a competition.

    Whatever its checks read must be audited, because they may be made before the lock is taken.
    """

    kind: ClassVar[str]  # It is stored with uploads and saved columns.
    page_title: ClassVar[object]
    help_text: ClassVar[object] = ""
    confirm_label: ClassVar[object] = _("Import these rows")
    is_all_or_nothing: ClassVar[bool] = True
    is_private: ClassVar[bool] = False  # Its file is deleted at the confirmation, even if some rows were refused.
    no_answer: ClassVar[object] = _("Not read")  # the first choice for a row that has `choices`
    max_rows: ClassVar[int] = 50_000  # on the site; a command has no limit

    def __init__(self, actor: User, subject: str = "", filename: str = "", **options: Any) -> None:
        super().__init__()
        self.actor, self.subject, self.filename, self.options = actor, subject, filename, options
        self.answers: Mapping[str, str] = {}  # as the confirmation posted them

    def answer_to(self, row: Row) -> str:
        """It is one of the row's `choices`, or empty."""
        answer = self.answers.get(row.question, "")
        return answer if answer in dict(row.choices) else ""

    def require_permission(self) -> None:
        raise NotImplementedError

    def start_url(self) -> str:
        raise NotImplementedError

    def done_url(self) -> str:
        return self.start_url()

    def options_form(self, **kwargs: Any) -> forms.Form:
        """Its cleaned data becomes `options`."""
        return forms.Form(**kwargs)

    def lock(self) -> None:
        """A confirmation calls it first, inside its transaction. A preview takes no lock."""
        raise NotImplementedError

    def save_rows(self, rows: Sequence[Row]) -> None:
        """It writes a checked batch of usable rows, in bulk."""
        raise NotImplementedError

    def finish(self, outcome: Outcome) -> None:
        """It is called after the last batch is saved, in the same transaction."""

    def warnings(self) -> Iterable[str]:
        """It returns what concerns the whole table, once all the rows are checked."""
        return ()


Kind = TypeVar("Kind", bound=type[Importer])
_kinds: dict[str, type[Importer]] = {}


def register(importer: Kind) -> Kind:
    _kinds[importer.kind] = importer
    return importer


def kinds() -> dict[str, type[Importer]]:
    import_features()
    return _kinds

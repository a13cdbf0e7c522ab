"""What importing players and arbiters have in common: each row becomes an unsaved instance and a verdict."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from import_export.fields import Field
from import_export.resources import ModelResource

from federation.imports.table import Line, Table
from federation.names import name_key
from federation.progress import Progress
from federation.queries import batches

BATCH = 2000
CELLS_REMEMBERED = 40_000  # for each column: a century of birth dates

# From a cell's text to its value, or its problem.
CellReader = Callable[[str], tuple[Any, str]]


@dataclass(slots=True)
class Verdict:
    line: Line
    instance: Any = None
    stored: Any = None  # as the register has it; None for someone new
    extras: dict[str, Any] = field(default_factory=dict)  # columns that are not fields of the model
    changes: dict[str, list[Any]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        if self.problems:
            return "wrong"
        if self.stored is None:
            return "new"
        return "changed" if self.changes else "same"


class RegisterResource(ModelResource):
    """Saves nothing, so that a preview takes no lock. `services.imports` writes a file once all its rows are right.

    The library's fields and widgets read the cells. Its loop over the rows is left out: it doubles an import's time.
    """

    headers: ClassVar[dict[str, tuple[str, ...]]]
    required: ClassVar[tuple[str, ...]]

    def judge(self, table: Table, progress: Progress) -> list[Verdict]:
        verdicts = [Verdict(line) for line in table.lines]
        is_first_file = not self.get_queryset().exists()
        for number, batch in enumerate(batches(verdicts, BATCH)):
            progress(number * BATCH * 100 // len(verdicts))
            if not is_first_file:
                self._find_stored(batch)
            for verdict in batch:
                self._read_row(verdict)
        self._refuse_repeats(verdicts)
        return verdicts

    def same_person(self, stored: Any, values: dict[str, str]) -> bool:
        """Whether a row without an ID is this namesake from the register."""
        raise NotImplementedError

    def namesakes(self, names: list[str]) -> Any:
        raise NotImplementedError

    def exported(self) -> Iterator[list[str]]:
        """The header and the rows, in the columns that an import reads."""
        yield list(self.headers)
        for instance in self.get_queryset().order_by("public_id").iterator():
            yield self.export_resource(instance, list(self.headers))

    def check(self, verdict: Verdict) -> None:
        """Checks across a row's columns."""

    def _find_stored(self, batch: list[Verdict]) -> None:
        ids = [verdict.line.values.get("id", "") for verdict in batch]
        # A spreadsheet that drops leading zeros must not add everyone a second time.
        padded = [text.zfill(width) for text in ids if text.isdigit() for width in range(len(text) + 1, 9)]
        by_id = {stored.public_id: stored for stored in self.get_queryset().filter(public_id__in=ids + padded)}
        by_number = {public_id.lstrip("0"): stored for public_id, stored in by_id.items()}
        by_name = defaultdict(list)
        for stored in self.namesakes([v.line.values["name"] for v, text in zip(batch, ids, strict=True) if not text]):
            by_name[name_key(stored.name)].append(stored)

        for verdict, text in zip(batch, ids, strict=True):
            values = verdict.line.values
            if text:
                verdict.stored = by_id.get(text)
                twin = by_number.get(text)
                if not verdict.stored and twin and name_key(twin.name) == name_key(values["name"]):
                    verdict.problems.append(
                        _("The register has this person as %s. The file has lost its leading zeros.") % twin.public_id
                    )
                continue
            matches = [stored for stored in by_name[name_key(values["name"])] if self.same_person(stored, values)]
            if len(matches) > 1:
                verdict.problems.append(_("Several people in the register fit this row. Give the ID."))
            elif matches:
                verdict.stored = matches[0]
                verdict.warnings.append(_("No ID: taken to be %s, whose details agree.") % matches[0].public_id)

    def _refuse_repeats(self, verdicts: list[Verdict]) -> None:
        first: dict[object, Verdict] = {}
        for verdict in verdicts:
            key = verdict.instance.public_id or tuple(verdict.line.values.values())
            if first.setdefault(key, verdict) is not verdict:
                verdict.problems.append(_("The same person is on line %s.") % first[key].line.place)

    def _read_row(self, verdict: Verdict) -> None:
        instance = verdict.instance = copy(verdict.stored) or self._meta.model()
        values = verdict.line.values
        for column, attribute, may_clear, read in self._readers:
            value, problem = read(values.get(column, ""))
            if problem:
                verdict.problems.append(f"{column} ({self.headers[column][0]}): {problem}")
            elif not attribute:
                verdict.extras[column] = value
            elif value is not None or may_clear:
                setattr(instance, attribute, value)
        if verdict.line.overflows:
            verdict.problems.append(_("The row has more cells than the header, so its columns may have shifted."))
        if verdict.problems:
            return
        if verdict.stored:
            names = [field.attribute for field in self.fields.values() if field.attribute]
            pairs = {name: [str(getattr(row, name) or "") for row in (verdict.stored, instance)] for name in names}
            verdict.changes = {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
        self.check(verdict)

    @cached_property
    def _readers(self) -> list[tuple[str, str | None, bool, CellReader]]:
        return [
            (field.column_name, field.attribute, field.saves_null_values, self._reader(field))
            for field in self.get_import_fields()
        ]

    def _reader(self, field: Field) -> CellReader:
        is_stored = field.attribute not in (None, "unit")
        validate = self._meta.model._meta.get_field(field.attribute).run_validators if is_stored else None

        @lru_cache(maxsize=CELLS_REMEMBERED)
        def read(text: str) -> tuple[Any, str]:
            try:
                value = field.widget.clean(text)
                if value and validate:
                    validate(value)
            except ValueError as fault:
                return None, str(fault)
            except ValidationError as fault:
                return None, " ".join(fault.messages)
            return value, ""

        return read

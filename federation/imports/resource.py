"""This module covers what importing players and arbiters have in common: each row becomes an instance and a verdict."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _
from import_export.fields import Field
from import_export.resources import ModelResource
from import_export.results import RowResult
from tablib import Dataset

from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.pdf import unprintable, warning_of_unprintable
from federation.core.progress import Progress, no_progress, share
from federation.core.querysets import batches
from federation.imports.matching import Values, match
from federation.imports.row_results import RowResult as Verdict
from federation.imports.table import RegisterTable
from federation.imports.widgets import spelled
from federation.register.queries.lookalikes import could_be_renamed
from federation.register.services import players

CELLS_REMEMBERED = 40_000  # for each column: a century of birth dates

# From a cell's text to its value, or its problem.
CellReader = Callable[[str], tuple[Any, str]]


class RegisterResource(ModelResource):
    """`run` is the library's own import, which saves each row through the register's services.

    `judge` is the fast path for a very large file: it reaches the same verdicts and saves nothing, and
    `imports.writing` then writes the rows in bulk. Both use the same widgets, matching and checks.
    """

    headers: ClassVar[dict[str, tuple[str, ...]]]
    required: ClassVar[tuple[str, ...]]
    extra_columns: ClassVar[tuple[str, ...]] = ()  # not fields of the model

    class Meta:
        skip_diff = True  # the verdicts hold the differences

    def __init__(self) -> None:
        super().__init__()
        for field in self.fields.values():
            if field.attribute not in (*self.extra_columns, "unit"):
                field.widget.validate = self._meta.model._meta.get_field(field.attribute).run_validators

    def run(self, table: RegisterTable, actor: User, reason: str, dry_run: bool) -> list[Verdict]:
        """The caller holds `site.lock()`. One wrong row rolls them all back."""
        self._verdicts, self._actor, self._reason = self._matched(table, no_progress), actor, reason
        self._fresh_ids = self.fresh_ids(table)
        rows = ([line.values.get(column, "") for column in self.headers] for line in table.lines)
        dataset = Dataset(*rows, headers=list(self.headers))
        result = self.import_data(dataset, dry_run, use_transactions=True, rollback_on_validation_errors=True)
        for fault in (*result.base_errors, *(fault for row in result.rows for fault in row.errors)):
            raise fault.error  # ours, and not the file's
        for verdict, row in zip(self._verdicts, result.rows, strict=True):
            verdict.problems = self._problems_of(row)
        return self._verdicts

    def judge(self, table: RegisterTable, progress: Progress) -> list[Verdict]:
        verdicts = self._matched(table, share(progress, 0, 1, 2))
        for done, verdict in enumerate(verdicts):
            if done % 5000 == 0:
                progress(50 + done * 50 // len(verdicts))
            self._read_row(verdict)
        return verdicts

    def judge_in_parts(self, table: RegisterTable, size: int, progress: Progress) -> Iterator[list[Verdict]]:
        """It works like `judge`. It empties the table, so that a part's memory is free once the caller has done
        with it."""
        parts = deque(batches(self._matched(table, no_progress), size))
        table.lines.clear()
        for done in range(total := len(parts)):
            progress(done * 100 // total)
            part = parts.popleft()
            for verdict in part:
                self._read_row(verdict)
            yield part

    def fresh_ids(self, table: RegisterTable) -> Iterator[str]:
        """It is for the rows that have none."""
        given, prefix = (line.values.get("id", "") for line in table.lines), players.ID_PREFIXES[self._meta.model]
        return players.fresh_ids(self._meta.model, {text for text in given if text.startswith(prefix)})

    def exported(self) -> Iterator[list[str]]:
        """It returns the header and the rows, in the columns that an import reads."""
        raise NotImplementedError

    # For players and arbiters to say. See also `matching.People`.

    def namesakes(self, names: list[str]) -> Any:
        raise NotImplementedError

    def same_person(self, stored: Any, values: Values) -> bool:
        raise NotImplementedError

    def probably_same_person(self, stored: Any, values: Values) -> bool:
        raise NotImplementedError

    def could_be_confused(self, stored: Any, values: Values) -> bool:
        return True

    def could_keep_id(self, stored: Any, values: Values) -> bool:
        return could_be_renamed(stored.name, values["name"])

    def marks(self, values: Values) -> Iterable[Hashable]:
        raise NotImplementedError

    def settle(self, verdict: Verdict) -> None:
        """It brings the instance into the form in which it would be stored."""

    def check(self, verdict: Verdict) -> None:
        """It checks across a row's columns."""

    def check_together(self, verdicts: list[Verdict]) -> None:
        """It checks across the rows, before any is read into an instance."""

    def store(self, actor: User, instance: Any, reason: str) -> None:
        raise NotImplementedError

    # What the library calls for each row, in this order.

    def before_import_row(self, row: Values, **kwargs: Any) -> None:
        self._verdict: Verdict = self._verdicts[kwargs["row_number"] - 1]

    def get_instance(self, instance_loader: Any, row: Values) -> Any:
        return copy(self._verdict.stored)

    def after_init_instance(self, instance: Any, new: bool, row: Values, **kwargs: Any) -> None:
        self._verdict.instance = instance

    def import_field(self, field: Field, instance: Any, row: Values, is_m2m: bool = False, **kwargs: Any) -> None:
        if field.column_name in self.extra_columns:
            self._verdict.extras[field.column_name] = field.clean(row)
        else:
            super().import_field(field, instance, row, is_m2m, **kwargs)

    def skip_row(self, instance: Any, original: Any, row: Values, import_validation_errors: Any = None) -> bool:
        if import_validation_errors:
            return False
        self._compare_and_check(self._verdict)
        return self._verdict.status == "same"

    def validate_instance(
        self, instance: Any, import_validation_errors: Any = None, validate_unique: bool = True
    ) -> None:
        problems = {NON_FIELD_ERRORS: self._verdict.problems} if self._verdict.problems else {}
        super().validate_instance(instance, problems | (import_validation_errors or {}), validate_unique)

    def do_instance_save(self, instance: Any, is_create: bool) -> None:
        instance.public_id = instance.public_id or next(self._fresh_ids)
        try:
            self.store(self._actor, instance, self._reason)
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from refusal

    def after_import(self, dataset: Dataset, result: Any, **kwargs: Any) -> None:
        """The library would reset the table's sequence, for files that bring their own keys. Ours bring none."""

    def _problems_of(self, row: RowResult) -> list[str]:
        if not row.is_invalid():
            return []
        by_field = row.validation_error.update_error_dict({})
        columns = {field.attribute: field.column_name for field in self.fields.values()}
        return [
            self._in_column(columns[name], problem) if name in columns else problem
            for name, faults in by_field.items()
            for problem in ValidationError(faults).messages
        ]

    # Both paths.

    def cell(self, values: Values, column: str) -> Any:
        return self._readers[column](values.get(column, ""))[0] if column in self._readers else None

    def _matched(self, table: RegisterTable, progress: Progress) -> list[Verdict]:
        verdicts = [Verdict(line) for line in table.lines]
        match(self, verdicts, progress)
        self.check_together(verdicts)
        missing = set(unprintable("".join({c for line in table.lines for c in line.values["name"]})))
        for verdict in verdicts:
            if verdict.line.overflows:
                verdict.problems.append(_("The row has more cells than the header, so its columns may have shifted."))
            if missing and (own := [c for c in verdict.line.values["name"] if c in missing]):
                verdict.warnings.append(warning_of_unprintable(own))
        return verdicts

    def _in_column(self, column: str, problem: str) -> str:
        return _("%(place)s: %(message)s") % {"place": spelled(column, self.headers[column][0]), "message": problem}

    def _compare_and_check(self, verdict: Verdict) -> None:
        if verdict.problems:
            return
        try:
            players.require_not_erased(verdict.stored)
        except RefusalError as refusal:
            verdict.problems.append(" ".join([str(refusal), _("Remove the row.")]))
            return
        self.settle(verdict)
        for name in self._stored_fields if verdict.stored else ():
            old, new = (getattr(each, name) for each in (verdict.stored, verdict.instance))
            if old != new:
                verdict.changes[name] = [str(each) if isinstance(each, Model) else each for each in (old, new)]
        self.check(verdict)

    @cached_property
    def _stored_fields(self) -> list[str]:
        return [field.attribute for field in self.fields.values() if field.column_name not in self.extra_columns]

    @cached_property
    def _readers(self) -> dict[str, CellReader]:
        return {field.column_name: _remembering(field) for field in self.get_import_fields()}

    @cached_property
    def _defaults(self) -> list[Any]:
        """A model is made in half the time when all its fields are given in order."""
        blank = self._meta.model()
        return [getattr(blank, field.attname) for field in blank._meta.concrete_fields]

    @cached_property
    def _columns(self) -> list[tuple[str, CellReader, Field, bool]]:
        return [(name, read, self.fields[name], name in self.extra_columns) for name, read in self._readers.items()]

    def _read_row(self, verdict: Verdict) -> None:
        """It does what the library's loop does, at a fraction of its time."""
        instance = verdict.instance = copy(verdict.stored) if verdict.stored else self._meta.model(*self._defaults)
        values = verdict.line.values
        for column, read, field, is_extra in self._columns:
            value, problem = read(values.get(column, ""))
            if problem:
                verdict.problems.append(self._in_column(column, problem))
            elif is_extra:
                verdict.extras[column] = value
            elif value is not None or field.saves_null_values:
                setattr(instance, field.attribute, value)
        self._compare_and_check(verdict)


def _remembering(field: Field) -> CellReader:
    @lru_cache(maxsize=CELLS_REMEMBERED)
    def read(text: str) -> tuple[Any, str]:
        try:
            return field.widget.clean(text), ""
        except ValueError as fault:
            return None, str(fault)

    return read

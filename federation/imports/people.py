"""The imports of players and of arbiters share this. A file is saved whole, or not at all."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar

from django.db.models import Model, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.pdf import unprintable, warning_of_unprintable
from federation.core.tables.titles import sexes_in
from federation.imports.changes import LABELS, Edit
from federation.imports.importer import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_UNPACKED_BYTES, Importer
from federation.imports.matching import Cells, Matches
from federation.imports.models import RegisterImport
from federation.imports.rows import Outcome, Row, Status
from federation.imports.running import cached_reader
from federation.register.queries.lookalikes import could_be_renamed
from federation.register.services import players
from federation.site import services as site
from federation.site.permissions import Can, require

PASTED = "pasted.txt"


def counts_of(outcome: Outcome) -> dict[str, int]:
    """The audit log has them under these names."""
    statuses = {"new": Status.ADDED, "changed": Status.CHANGED, "same": Status.UNCHANGED, "wrong": Status.REFUSED}
    return {name: outcome.counts[status] for name, status in statuses.items()}


class PeopleImporter(Importer):
    model: ClassVar[type[Any]]  # Player or Arbiter
    attributes: ClassVar[Mapping[str, str]]  # the model's field for each column that is one
    max_bytes, max_unpacked_bytes, packs_rows = MAX_ARCHIVE_BYTES, MAX_ARCHIVE_UNPACKED_BYTES, True
    one_of = ("name",)  # so that a sheet which names nobody is left out

    def require_permission(self) -> None:
        require(self.actor, Can.EDIT_REGISTER)

    def start_url(self) -> str:
        return reverse("import_register", args=[self.kind])

    def done_url(self) -> str:
        return reverse(f"register_{self.kind}")

    def lock(self) -> None:
        site.lock()

    def receive(self, data: bytes, encoding: str) -> None:
        self._data, self._encoding = data, encoding

    @property
    def reason(self) -> str:
        return self.filename or PASTED

    def reason_to_leave_out(self, filled: Sequence[str]) -> str:
        return _("It was taken for a title.") if len(filled) == 1 and sexes_in(filled[0]) else ""

    def survey(self, rows: Iterable[Row]) -> None:
        """Everyone is matched before anyone is saved, so no batch mistakes an earlier one for the register."""
        for name, attribute in self.attributes.items():
            if not (field := self.model._meta.get_field(attribute)).is_relation:
                self.fields[name].widget.validate = field.run_validators
        self._readers = {name: cached_reader(column) for name, column in self.fields.items()}
        self.matches, self._unnumbered = Matches(self, rows), 0
        given = {text for text in self.matches.ids_given if text.startswith(players.ID_PREFIXES[self.model])}
        self.matches.ids_given.clear()
        self.fresh_ids = players.fresh_ids(self.model, given)

    def cell(self, cells: Cells, column: str) -> Any:
        return self._readers[column](cells.get(column, ""))[0] if column in self._readers else None

    def check_rows(self, rows: Sequence[Row]) -> None:
        matches = self.matches
        stored = self.records().in_bulk([matches.keys[row.place] for row in rows if row.place in matches.keys])
        missing = set(unprintable("".join({c for row in rows for c in row.values["name"]})))
        for row in rows:
            row.instance = self._edit(row, stored.get(matches.keys.pop(row.place, None)))
            row.remarks += tuple(matches.remarks.pop(row.place, ()))
            if missing and (own := [c for c in row.values["name"] if c in missing]):
                row.remark(warning_of_unprintable(own))
            for problem in matches.problems.pop(row.place, ()):
                row.refuse(problem)
            if row.is_usable:
                self._compare(row, row.instance)
        self.check_edits([row for row in rows if row.is_usable])
        for row in rows:
            if row.is_usable and row.instance.stored:
                row.status = Status.CHANGED if row.instance.all_changes else Status.UNCHANGED
            self._unnumbered += not row.instance.record.public_id

    def _edit(self, row: Row, stored: Any) -> Edit:
        """An empty cell leaves a value as it is."""
        record = copy(stored) if stored else self.model(*self._defaults)
        for name, attribute in self.attributes.items():
            if (value := row.values[name]) is not None:
                setattr(record, attribute, value)
        return Edit(record, stored)

    @cached_property
    def _defaults(self) -> list[Any]:
        """A model is made in half the time when all its fields are given in order."""
        blank = self.model()
        return [getattr(blank, field.attname) for field in blank._meta.concrete_fields]

    def _compare(self, row: Row, edit: Edit) -> None:
        try:
            players.require_not_erased(edit.stored)
        except RefusalError as refusal:
            row.refuse(" ".join([str(refusal), _("Remove the row.")]))
            return
        self.settle(row, edit)
        for name in self.attributes.values() if edit.stored else ():
            old, new = getattr(edit.stored, name), getattr(edit.record, name)
            if old != new:
                edit.changes[name] = [str(each) if isinstance(each, Model) else each for each in (old, new)]

    def describe(self, row: Row) -> Iterator[str]:
        """It shows the values as they were read, so that a misread date is seen."""
        edit = row.instance
        yield edit.record.name
        for name, pair in (changes := edit.all_changes).items():
            yield f"{LABELS[name]} {' → '.join(self._shown(name, value) for value in pair)}"
        if edit.record.public_id:
            yield edit.record.public_id
        for name, value in row.values.items():
            if value is not None and name not in ("id", "name") and name not in changes:
                yield self._shown(name, value)

    def _shown(self, name: str, value: Any) -> str:
        if value is None or value == "":
            return "—"
        return self.words[name].get(value) or str(value) if name in self.words else str(value)

    @cached_property
    def words(self) -> Mapping[str, Mapping[Any, str]]:
        """It gives the words for the codes of some columns."""
        raise NotImplementedError

    def warnings(self) -> Iterator[str]:
        if self._unnumbered:
            yield _("Rows without an ID: %s. Each gets a generated one.") % self._unnumbered

    def finish(self, outcome: Outcome) -> None:
        kept = RegisterImport(kind=self.kind, filename=self.reason, encoding=self._encoding, uploaded_by=self.actor)
        kept.opening_list, kept.changed_on = str(self.options.get("opening_list") or ""), self.options.get("changed_on")
        kept.applied_at = timezone.now()
        uploads.keep(kept.file, self._data)
        self._data = b""
        audit.save(self.actor, gettext_noop("Uploaded a register file"), kept, ["kind", "opening_list"])
        self.follow_up(outcome)
        audit.record(self.actor, gettext_noop("Imported a register file"), kept, **counts_of(outcome))

    # Players and arbiters each say the rest. See also `matching.People`.

    def records(self) -> QuerySet[Any]:
        raise NotImplementedError

    def exported(self) -> Iterator[Sequence[object]]:
        """It yields the header and the rows, in all the columns that the import reads."""
        raise NotImplementedError

    def namesakes(self, names: list[str]) -> Callable[[str], list[Any]]:
        raise NotImplementedError

    def same_person(self, stored: Any, cells: Cells) -> bool:
        raise NotImplementedError

    def probably_same_person(self, stored: Any, cells: Cells) -> bool:
        raise NotImplementedError

    def could_be_confused(self, stored: Any, cells: Cells) -> bool:
        return True

    def could_keep_id(self, stored: Any, cells: Cells) -> bool:
        return could_be_renamed(stored.name, cells["name"])

    def marks(self, cells: Cells) -> Iterable[Hashable]:
        raise NotImplementedError

    def settle(self, row: Row, edit: Edit) -> None:
        """It brings the record into the form in which it would be stored."""

    def check_edits(self, rows: Sequence[Row]) -> None:
        """It checks across each row's columns, and against the register."""

    def follow_up(self, outcome: Outcome) -> None:
        """It is called once everyone is saved."""

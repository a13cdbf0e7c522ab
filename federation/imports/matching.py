"""This module covers which record of the register each row is about. Where that is in doubt, the row says so."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Protocol

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from federation.core.names import name_key
from federation.core.progress import Progress
from federation.core.querysets import batches
from federation.imports.row_results import RowResult
from federation.register.matching import IdIndex
from federation.register.queries.lookalikes import NAMED

BATCH = 2000
Values = dict[str, str]


class People(Protocol):
    """It says how players, or arbiters, are told apart."""

    def get_queryset(self) -> QuerySet[Any]: ...

    def cell(self, values: Values, column: str) -> Any:
        """The result is None where it is empty or wrong."""

    def namesakes(self, names: list[str]) -> Callable[[str], list[Any]]:
        """The function gives those who have one of these names today."""

    def same_person(self, stored: Any, values: Values) -> bool:
        """It says whether a row without an ID agrees with this namesake in all that it gives."""

    def probably_same_person(self, stored: Any, values: Values) -> bool:
        """It says whether it is this namesake with a changed detail."""

    def could_be_confused(self, stored: Any, values: Values) -> bool:
        """It says whether a newcomer's row should warn of this namesake."""

    def could_keep_id(self, stored: Any, values: Values) -> bool:
        """It says whether a row with this record's ID, and another name, can be about the same person."""

    def marks(self, values: Values) -> Iterable[Hashable]:
        """Two rows that share one of these are one person, unless their birth dates differ."""


def match(people: People, verdicts: list[RowResult], progress: Progress) -> None:
    doubtful = []
    for number, batch in enumerate(batches(verdicts, BATCH) if people.get_queryset().exists() else ()):
        progress(number * BATCH * 100 // len(verdicts))
        _match_by_id(people, batch)
        doubtful += _match_by_details(people, [each for each in batch if not people.cell(each.line.values, "id")])
    _question_new_names(people, verdicts)
    claimed = {verdict.stored.pk for verdict in verdicts if verdict.stored}
    for verdict, namesakes in doubtful:
        _match_despite_a_change(people, verdict, [stored for stored in namesakes if stored.pk not in claimed])
    ids = [each.stored.public_id if each.stored else people.cell(each.line.values, "id") for each in verdicts]
    _refuse_repeated_ids(verdicts, ids)
    if not all(ids):
        _refuse_repeated_newcomers(people, verdicts, ids)


def _match_by_id(people: People, batch: list[RowResult]) -> None:
    numbered = [(verdict, text) for verdict in batch if (text := people.cell(verdict.line.values, "id"))]
    ids = IdIndex(people.get_queryset(), (text for _verdict, text in numbered))
    for verdict, text in numbered:
        values, stored, twin = verdict.line.values, ids.exact.get(text), ids.unpadded.get(text)
        verdict.stored, name = stored, people.cell(values, "name") or ""
        # A spreadsheet that drops leading zeros must not add everyone a second time.
        if not stored and twin and name_key(twin.name) == name_key(name):
            message = _("The register has this person as %s. The file has lost its leading zeros.")
            verdict.problems.append(message % twin.public_id)


def _question_new_names(people: People, verdicts: list[RowResult]) -> None:
    """A file with a numbering of its own must not overwrite those who have these numbers.

    One wholly new name in a file, with all else the same, is taken for a change of name.
    """
    renamed = (v for v in verdicts if v.stored and people.cell(v.line.values, "name") not in (None, v.stored.name))
    strangers = [verdict for verdict in renamed if not people.could_keep_id(verdict.stored, verdict.line.values)]
    for verdict in strangers:
        holder = {"id": verdict.stored.public_id, "name": verdict.stored.name}
        if len(strangers) == 1 and people.same_person(verdict.stored, verdict.line.values):
            message = _("This renames %(name)s, who has the ID %(id)s. For another person, give another ID or none.")
            verdict.warnings.append(message % holder)
        else:
            message = _(
                "The ID %(id)s belongs to %(name)s. For another person, give another ID or none. "
                "For a wholly new name, change the record on its own page first."
            )
            verdict.problems.append(message % holder)


def _match_by_details(people: People, batch: list[RowResult]) -> list[tuple[RowResult, list[Any]]]:
    """Returns the rows that agree with none of their namesakes, and those namesakes."""
    named, doubtful = people.namesakes([verdict.line.values["name"] for verdict in batch]), []
    for verdict in batch:
        namesakes = named(verdict.line.values["name"])
        if matches := [stored for stored in namesakes if people.same_person(stored, verdict.line.values)]:
            _take(verdict, matches, _("No ID: taken to be %s, whose details agree."))
        elif namesakes:
            doubtful.append((verdict, namesakes))
    return doubtful


def _match_despite_a_change(people: People, verdict: RowResult, namesakes: list[Any]) -> None:
    values = verdict.line.values
    if matches := [stored for stored in namesakes if people.probably_same_person(stored, values)]:
        _take(verdict, matches, _("No ID: taken to be %s, with a change. For another person, give the row a new ID."))
    elif similar := [stored.public_id for stored in namesakes if people.could_be_confused(stored, values)]:
        message = _("Added as a new person, although %s has this name. If it is the same person, give that ID.")
        verdict.warnings.append(message % _(", ").join(similar[:NAMED]))


def _take(verdict: RowResult, matches: list[Any], message: str) -> None:
    if len(matches) > 1:
        verdict.problems.append(_("Several people in the register fit this row. Give the ID."))
    else:
        verdict.stored = matches[0]
        verdict.warnings.append(message % matches[0].public_id)


def _refuse_repeated_ids(verdicts: list[RowResult], ids: list[str | None]) -> None:
    first: dict[str, RowResult] = {}
    for verdict, public_id in zip(verdicts, ids, strict=True):
        if public_id and first.setdefault(public_id, verdict) is not verdict:
            verdict.problems.append(_("The same person is on line %s.") % first[public_id].line.place)


def _refuse_repeated_newcomers(people: People, verdicts: list[RowResult], ids: list[str | None]) -> None:
    seen: dict[Hashable, list[tuple[Any, str]]] = defaultdict(list)
    for verdict, public_id in sorted(zip(verdicts, ids, strict=True), key=lambda pair: not pair[1]):
        values = verdict.line.values
        born, marks = people.cell(values, "birth_date"), list(people.marks(values))
        alike = (place for mark in marks for day, place in seen[mark] if not (born and day and born != day))
        if not public_id and (place := next(alike, None)):
            message = _("This seems to be the person on line %s. If they are two people, give each an ID.")
            verdict.problems.append(message % place)
        for mark in marks:
            seen[mark].append((born, verdict.line.place))

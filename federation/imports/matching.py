"""Each row is matched to a record of the register. Where that is in doubt, the row says so."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Protocol

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from federation.core.names import name_key
from federation.core.querysets import batches
from federation.imports.rows import Row
from federation.register.matching import IdIndex
from federation.register.queries.lookalikes import NAMED

BATCH = 2000
Cells = dict[str, str]


class People(Protocol):
    """It says how players, or arbiters, are told apart."""

    def records(self) -> QuerySet[Any]: ...

    def cell(self, cells: Cells, column: str) -> Any:
        """The result is None where it is empty or wrong."""

    def namesakes(self, names: list[str]) -> Callable[[str], list[Any]]:
        """The function gives those who have one of these names today."""

    def same_person(self, stored: Any, cells: Cells) -> bool:
        """It says whether a row without an ID agrees with this namesake in all that it gives."""

    def probably_same_person(self, stored: Any, cells: Cells) -> bool:
        """It says whether it is this namesake with a changed detail."""

    def could_be_confused(self, stored: Any, cells: Cells) -> bool:
        """It says whether a newcomer's row should warn of this namesake."""

    def could_keep_id(self, stored: Any, cells: Cells) -> bool:
        """It says whether a row with this record's ID, and another name, can be about the same person."""

    def marks(self, cells: Cells) -> Iterable[Hashable]:
        """Two rows that share one of these are one person, unless their birth dates differ."""


class Matches:
    """It goes through the rows several times and holds none of them. What it finds is kept by the row's place."""

    def __init__(self, people: People, rows: Iterable[Row]) -> None:
        self.people = people
        self.keys: dict[str | None, int] = {}  # of the records that the register has
        self.problems: dict[str, list[str]] = defaultdict(list)
        self.remarks: dict[str, list[str]] = defaultdict(list)
        self.ids_given: dict[str, str] = {}  # each with its first place
        self._ids_found: dict[str, str] = {}  # for the rows that give none
        if people.records().exists():
            self._match(rows)
        if self._refuse_repeated_ids(rows):
            self._refuse_repeated_newcomers(rows)

    def _match(self, rows: Iterable[Row]) -> None:
        strangers, doubtful = [], set()
        for batch in batches(rows, BATCH):
            strangers += self._match_by_id(batch)
            doubtful.update(self._match_by_details([row for row in batch if not self.people.cell(row.cells, "id")]))
        self._question_new_names(strangers)
        if doubtful:
            claimed = set(self.keys.values())
            for batch in batches((row for row in rows if row.place in doubtful), BATCH):
                named = self.people.namesakes([row.cells["name"] for row in batch])
                for row in batch:
                    unclaimed = [stored for stored in named(row.cells["name"]) if stored.pk not in claimed]
                    self._match_despite_a_change(row, unclaimed)

    def _match_by_id(self, batch: list[Row]) -> list[tuple[str, dict[str, str], bool]]:
        """It returns the rows with a wholly new name: the place, the ID's holder, and whether all else agrees."""
        people, strangers = self.people, []
        numbered = [(row, text) for row in batch if (text := people.cell(row.cells, "id"))]
        ids = IdIndex(people.records(), (text for _row, text in numbered))
        for row, text in numbered:
            stored, twin, name = ids.exact.get(text), ids.unpadded.get(text), people.cell(row.cells, "name")
            if stored:
                self.keys[row.place] = stored.pk
                if name not in (None, stored.name) and not people.could_keep_id(stored, row.cells):
                    holder = {"id": stored.public_id, "name": stored.name}
                    strangers.append((row.place, holder, people.same_person(stored, row.cells)))
            # A spreadsheet that drops leading zeros must not add everyone a second time.
            elif twin and name_key(twin.name) == name_key(name or ""):
                message = _("The register has this person as %s. The file has lost its leading zeros.")
                self.problems[row.place].append(message % twin.public_id)
        return strangers

    def _question_new_names(self, strangers: list[tuple[str, dict[str, str], bool]]) -> None:
        """A file with a numbering of its own must not overwrite those who have these numbers.

        One wholly new name in a file, with all else the same, is taken for a change of name.
        """
        for place, holder, agrees in strangers:
            if len(strangers) == 1 and agrees:
                message = _(
                    "This renames %(name)s, who has the ID %(id)s. For another person, give another ID or none."
                )
                self.remarks[place].append(message % holder)
            else:
                message = _(
                    "The ID %(id)s belongs to %(name)s. For another person, give another ID or none. "
                    "For a wholly new name, change the record on its own page first."
                )
                self.problems[place].append(message % holder)

    def _match_by_details(self, batch: list[Row]) -> list[str]:
        """It returns the places of the rows that have namesakes, and agree with none of them."""
        named, doubtful = self.people.namesakes([row.cells["name"] for row in batch]), []
        for row in batch:
            namesakes = named(row.cells["name"])
            if matches := [stored for stored in namesakes if self.people.same_person(stored, row.cells)]:
                self._take(row, matches, _("No ID: taken to be %s, whose details agree."))
            elif namesakes:
                doubtful.append(row.place)
        return doubtful

    def _match_despite_a_change(self, row: Row, namesakes: list[Any]) -> None:
        people = self.people
        if matches := [stored for stored in namesakes if people.probably_same_person(stored, row.cells)]:
            message = _("No ID: taken to be %s, with a change. For another person, give the row a new ID.")
            self._take(row, matches, message)
        elif similar := [stored.public_id for stored in namesakes if people.could_be_confused(stored, row.cells)]:
            message = _("Added as a new person, although %s has this name. If it is the same person, give that ID.")
            self.remarks[row.place].append(message % _(", ").join(similar[:NAMED]))

    def _take(self, row: Row, matches: list[Any], message: str) -> None:
        if len(matches) > 1:
            self.problems[row.place].append(_("Several people in the register fit this row. Give the ID."))
        else:
            self.keys[row.place], self._ids_found[row.place] = matches[0].pk, matches[0].public_id
            self.remarks[row.place].append(message % matches[0].public_id)

    def _id_of(self, row: Row) -> str | None:
        return self._ids_found.get(row.place) or self.people.cell(row.cells, "id")

    def _refuse_repeated_ids(self, rows: Iterable[Row]) -> bool:
        """It says whether any row is left without an ID."""
        lacking = False
        for row in rows:
            if not (public_id := self._id_of(row)):
                lacking = True
            elif (first := self.ids_given.setdefault(public_id, row.place)) != row.place:
                message = _("The ID %(id)s is also that of line %(line)s. Two people can't share one.")
                self.problems[row.place].append(message % {"id": public_id, "line": first})
        return lacking

    def _refuse_repeated_newcomers(self, rows: Iterable[Row]) -> None:
        """Most marks occur once. Their hashes show which don't, in far less memory."""
        people, once, repeated = self.people, set[int](), set[int]()
        for row in rows:
            for code in map(hash, people.marks(row.cells)):
                (repeated if code in once else once).add(code)
        del once
        suspects = [row for row in rows if not repeated.isdisjoint(map(hash, people.marks(row.cells)))]
        seen: dict[Hashable, list[tuple[Any, str]]] = defaultdict(list)
        for row in sorted(suspects, key=lambda row: not self._id_of(row)):
            born, marks = people.cell(row.cells, "birth_date"), list(people.marks(row.cells))
            alike = (place for mark in marks for day, place in seen[mark] if not (born and day and born != day))
            if not self._id_of(row) and (place := next(alike, None)):
                message = _("This seems to be the person on line %s. If they are two people, give each an ID.")
                self.problems[row.place].append(message % place)
            for mark in marks:
                seen[mark].append((born, row.place))

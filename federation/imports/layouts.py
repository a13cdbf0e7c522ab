"""This module decides which column is which: by the user's choice, by the headings, or last by the values."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from federation.core.tables.headers import COLUMNS, header_key
from federation.imports.columns import heading_keys
from federation.imports.importer import NOT_READ, TableResource

Choices = Mapping[str, Sequence[str]]  # for a layout's key, the name of each of its columns
SAMPLES = 3
ROWS_SAMPLED = 5000


@dataclass
class Layout:
    """This is a set of headings, which several sheets may share. A table without a header has empty ones."""

    key: str
    headings: list[str]
    names: list[str]
    unsure: set[int] = field(default_factory=set)  # columns of a table without a header that fit no guess
    overridden: list[str] = field(default_factory=list)  # known headings that a choice has read as something else
    rows_seen: int = 0
    samples: list[list[str]] = field(init=False)

    def __post_init__(self) -> None:
        self.samples = [[] for _name in self.names]

    @property
    def has_header(self) -> bool:
        return any(self.headings)

    def note_samples(self, cells: Sequence[str]) -> None:
        self.rows_seen += 1
        for found, cell in zip(self.samples, cells, strict=False) if self.rows_seen <= ROWS_SAMPLED else ():
            if cell and len(found) < SAMPLES and cell not in found:
                found.append(cell)

    def label(self, index: int) -> str:
        return self.headings[index] or _("Column %s") % (index + 1)

    def choose(self, choices: Choices, resource: TableResource) -> None:
        names = choices.get(self.key, ())
        if len(names) == len(self.names) and set(names) <= {NOT_READ, *resource.fields}:
            pairs = zip(self.headings, self.names, names, strict=True)
            self.overridden = [heading for heading, known, chosen in pairs if heading and known and known != chosen]
            self.names = list(names)

    def faults(self, resource: TableResource) -> Iterator[str]:
        """It says why the rows can't be read like this."""
        columns = resource.columns
        for name in columns:
            if len(rivals := [self.label(i) for i, each in enumerate(self.names) if each == name]) > 1:
                message = _("The columns “%(first)s” and “%(second)s” mean the same. Only one can be read.")
                yield message % {"first": rivals[0], "second": rivals[1]}
        if missing := [each.heading for name, each in columns.items() if each.required and name not in self.names]:
            yield _("The file lacks these columns: %s.") % _(", ").join(missing)
        if resource.one_of and not set(resource.one_of) & set(self.names):
            wanted = _(", ").join(columns[name].heading for name in resource.one_of)
            yield _("The file needs one of these columns: %s.") % wanted


def key_of(headings: Sequence[str]) -> str:
    return hashlib.sha256("\t".join(map(header_key, headings)).rstrip().encode()).hexdigest()


def named_by_headings(headings: Sequence[str], resource: TableResource) -> list[str]:
    """The kind's own spellings come before those that all files share. An unknown heading is never guessed at."""
    own = {header_key(text): name for name, each in resource.fields.items() for text in (name, *each.spellings)}
    keys = [heading_keys(text) if text else [] for text in headings]
    names = [next((own[key] for key in each if key in own), NOT_READ) for each in keys]
    shared = [
        NOT_READ if name or not each else COLUMNS.get(each[0], NOT_READ) for name, each in zip(names, keys, strict=True)
    ]
    if "team" not in resource.fields and "unit" not in (*names, *shared):
        shared = ["unit" if name == "team" else name for name in shared]
    free = resource.fields.keys() - set(names)
    known = [name or (other if other in free else NOT_READ) for name, other in zip(names, shared, strict=True)]
    return resource.name_columns(headings, known)


def guessed(rows: Sequence[Sequence[str]], width: int, resource: TableResource) -> Layout:
    """Each column is taken for what most of its values look like, unless an earlier column is that already."""
    layout = Layout(f"columns-{width}", [""] * width, [NOT_READ] * width)
    for index in range(width):
        if votes := Counter(resource.guess(row[index]) for row in rows if row[index]):
            name = votes.most_common(1)[0][0]
            if name is None or (name and name in layout.names):
                layout.unsure.add(index)
            else:
                layout.names[index] = name
    return layout

"""A command prints results on standard output and messages on standard error, and exits with 1 on a refusal."""

import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO, cast

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from federation.core import disk
from federation.core.errors import RefusalError
from federation.core.findings import UnreadableError
from federation.core.periods import Period
from federation.core.progress import Progress
from federation.core.tables.controls import without_controls
from federation.core.tables.dates import read_date
from federation.core.tables.text import ENCODINGS
from federation.core.tables.writer import write_csv
from federation.core.wording import in_words
from federation.register.models import Player, Title
from federation.register.queries.titles import title_key, titles_by_spelling
from federation.site.models import Federation
from federation.site.permissions import operator

if TYPE_CHECKING:
    from federation.imports.people import PeopleImporter


def period(text: str) -> Period:
    try:
        return Period.named(text)
    except ValueError:
        raise RefusalError(_("“%s” is not a list. Lists are named like 2024-01 and 2024-07.") % text) from None


def day(text: str) -> date:
    try:
        return read_date(text)
    except UnreadableError as fault:
        raise ArgumentTypeError(in_words(fault.finding)) from fault


def player(public_id: str) -> Player:
    if found := Player.objects.filter(public_id=public_id).first():
        return found.kept
    raise RefusalError(_("No player has the ID %s.") % public_id)


def title(spelling: str) -> Title:
    if found := titles_by_spelling().get(title_key(spelling)):
        return found
    raise RefusalError(_("“%s” is not in the table of titles. Correct it, or add it as a spelling.") % spelling)


def file_bytes(path: Path, limit: int) -> bytes:
    """One byte past the limit is enough for the reader to refuse the file."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as fault:
        raise RefusalError(_("%(path)s can't be opened: %(why)s") % {"path": path, "why": fault.strerror}) from fault


class Command(BaseCommand):
    requires_system_checks: list[str] = []
    needs_database = True

    def execute(self, *args: Any, **options: Any) -> Any:
        if self.needs_database and Federation._meta.db_table not in connection.introspection.table_names():
            raise CommandError(_("The database is empty. Run `dengji migrate` first."))
        options |= {name: without_controls(value) for name, value in options.items() if isinstance(value, str)}
        try:
            return super().execute(*args, **options)
        except RefusalError as refusal:
            raise CommandError("\n".join([str(refusal), *map(in_words, refusal.findings)])) from refusal
        except ValidationError as fault:
            raise CommandError(" ".join(fault.messages)) from fault
        except (OSError, DatabaseError) as fault:
            if disk.caused(fault):
                raise CommandError(_("The server's disk is full, so this was not saved.")) from fault
            raise

    def say(self, message: str) -> None:
        self.stderr.write(message, style_func=str)

    @contextmanager
    def progress_bar(self, label: str = "") -> Iterator[Progress]:
        """It is drawn on a terminal only, and only once the work has taken a second."""
        from tqdm import tqdm

        shape = "{l_bar}{bar}| {elapsed}"
        with tqdm(total=100, desc=label, bar_format=shape, disable=None, delay=1, leave=False) as bar:

            def show(percent: int) -> None:
                bar.update(percent - bar.n)

            yield show

    def print_table(self, rows: Iterable[Sequence[object]]) -> None:
        write_csv(rows, cast(TextIO, self.stdout))

    def print_json(self, value: object) -> None:
        self.stdout.write(json.dumps(value, ensure_ascii=False, indent=2))


class FileCommand(Command):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--encoding", choices=ENCODINGS, default="", help="of a text file, if it is misjudged")


class RegisterCommand(FileCommand):
    def load(self, kind: "type[PeopleImporter]", file: Path, encoding: str, **options: Any) -> None:
        from federation.imports.people import counts_of
        from federation.imports.rows import Status
        from federation.imports.running import import_file

        importer = kind(operator(), filename=file.name, **options)
        with self.progress_bar(file.name) as progress:
            outcome = import_file(importer, file_bytes(file, kind.max_bytes), encoding, progress)
        for message in (*outcome.warnings, *outcome.lines(*Status)):
            self.say(message)
        self.say(_("Imported: %(new)s new, %(changed)s changed, %(same)s unchanged.") % counts_of(outcome))

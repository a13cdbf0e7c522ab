from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from federation.core.errors import RefusalError
from federation.core.money import in_yuan
from federation.imports import running
from federation.imports.rows import Status
from federation.management.base import FileCommand, file_bytes
from tournaments.payments.statements.reading import Statement


class Command(FileCommand):
    help = "Prints the money that a statement shows as received and not refunded, as CSV. It needs no database."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--all-received", action="store_true", help="if the file doesn't tell money in from out")

    def handle(self, file: Path, encoding: str, all_received: bool, **options: Any) -> None:
        statement = Statement()
        statement.is_all_received = all_received
        table = running.read_unattended(statement, file_bytes(file, statement.max_bytes), encoding)
        outcome = running.check(statement, table)
        if outcome.refused:
            raise RefusalError("\n".join(outcome.lines(Status.REFUSED)))
        for line in (*outcome.warnings, *outcome.lines(Status.LEFT_OUT)):
            self.say(line)
        incomes = (row.instance for row in outcome.rows if row.is_usable)
        rows = (
            (each.reference, each.paid_at.date(), in_yuan(each.amount), each.payer, each.message) for each in incomes
        )
        self.print_table([("reference", "day", "amount", "payer", "message"), *rows])

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from tournaments.management.hall import HallCommand
from tournaments.pairing.records import Method, UnpairableError, contenders
from tournaments.pairing.swiss import pair_swiss


class Command(HallCommand):
    help = "Prints the next round of a Swiss, from its results so far or from an entry list."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--first-round", type=Method, choices=list(Method), default=Method.ADJACENT)
        parser.add_argument("--without", type=int, action="append", default=[], metavar="NO", help="leaves one out")
        parser.add_argument("--keep-units-apart", action="store_true", help="in the first round")

    def handle(self, file: Path, first_round: Method, without: list[int], **options: Any) -> None:
        draft = self.draft_in(file, options, allow_pending=False)
        if unknown := set(without) - {row.no for row in draft.rows}:
            raise RefusalError(_("No player has the number %s.") % min(unknown))
        field = [each for each in contenders(draft) if each.no not in without]
        if len(field) < 2:
            raise RefusalError(_("A round needs at least two players."))
        try:
            pairs = pair_swiss(field, draft.rounds + 1, first_round, options["keep_units_apart"] and not draft.rounds)
        except UnpairableError:
            raise RefusalError(_("The round can't be paired without repeating an opponent or a bye.")) from None
        self.print_table([("board", "red", "black"), *((board, *pair) for board, pair in enumerate(pairs, 1))])

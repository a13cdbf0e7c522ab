from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.management import base
from federation.register.models import Sex
from ratings.rankings.exports import plain_table
from ratings.rankings.models import EARLIEST, LATEST, Ranking
from ratings.rankings.queries import rankings


class Command(base.Command):
    help = "Prints a points ranking on a day as CSV, whether or not it is public."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the ranking's code, such as open or youth")
        parser.add_argument("--on", type=base.day, metavar="DAY", help="today by default")

    def handle(self, name: str, on: date | None, **options: Any) -> None:
        ranking, day = Ranking.objects.filter(code=name).first(), on or timezone.localdate()
        if ranking is None:
            codes = _(", ").join(Ranking.objects.values_list("code", flat=True))
            raise RefusalError(_("No ranking has the code %(code)s. These do: %(all)s.") % {"code": name, "all": codes})
        if not EARLIEST <= day <= LATEST:
            raise RefusalError(_("Give a day from 1950 to 2199."))
        table = rankings.table_on(ranking, day)
        self.print_table(plain_table({sex: rankings.rows_on(table, day, sex) for sex in Sex.values}, unmasked=True))

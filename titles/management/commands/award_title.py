from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.management import base
from federation.register.models import Award, Player
from federation.register.queries.titles import title_key, titles_by_spelling
from federation.register.services import titles
from federation.site.permissions import operator


class Command(base.Command):
    help = "Records a title that was decided outside the site, checking neither norms nor placings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("player", help="the player's ID")
        parser.add_argument("title", help="its code, or any of its spellings")
        parser.add_argument("--on", type=base.day, required=True, help="the day of the award")
        parser.add_argument("--by", choices=[Award.Basis.PLACING.value, Award.Basis.NORMS.value], required=True)

    def handle(self, player: str, title: str, on: date, by: str, **options: Any) -> None:
        holder = Player.objects.filter(public_id=player).first()
        if holder is None:
            raise RefusalError(_("No player has the ID %s.") % player)
        known = titles_by_spelling().get(title_key(title))
        if known is None:
            raise RefusalError(_("“%s” is not in the table of titles. Correct it, or add it as a spelling.") % title)
        self.say(str(titles.award_title(operator(), holder, known, on, by)))

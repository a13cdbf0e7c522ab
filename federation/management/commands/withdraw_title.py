from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.discipline import services
from federation.management import base
from federation.site.permissions import operator


class Command(base.Command):
    help = "Ends a title on a day. Earlier lists, lifts and norms stay."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("player", help="the player's ID")
        parser.add_argument("title", help="its code, or any of its spellings")
        parser.add_argument("--on", type=base.day, required=True, help="the first day without the title")
        parser.add_argument("--reason", required=True, help="it is published")

    def handle(self, player: str, title: str, on: date, reason: str, **options: Any) -> None:
        holder, known = base.player(player), base.title(title)
        award = holder.awards.filter(title=known, revoked_on=None, withdrawn_on=None).first()
        if award is None:
            raise RefusalError(_("%(player)s does not hold the title %(title)s.") % {"player": holder, "title": known})
        services.withdraw_title(operator(), award, on, reason)
        self.say(str(award))

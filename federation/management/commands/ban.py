from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.utils.translation import gettext as _

from federation.discipline import services
from federation.discipline.models import Penalty
from federation.management import base
from federation.site.permissions import operator


class Command(base.Command):
    help = "Records a player's ban."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("player", help="the player's ID")
        parser.add_argument("--from", dest="first_day", type=base.day, required=True, help="it may be in the past")
        parser.add_argument("--until", type=base.day, help="the last day; without it, the ban is for life")
        parser.add_argument("--reason", required=True, help="it is published")

    def handle(self, player: str, first_day: date, until: date | None, reason: str, **options: Any) -> None:
        ban = Penalty(player=base.player(player), first_day=first_day, last_day=until, grounds=reason)
        self.say(str(services.save_penalty(operator(), ban)))
        for event in services.events_reached(ban):
            self.say(_("It reaches back over the approved event %s.") % event.name)

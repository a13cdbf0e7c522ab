from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from federation.management import base
from federation.site.permissions import operator
from titles.grades.models import Promotion
from titles.grades.queries import event_with_code
from titles.grades.services.decisions import award_all


class Command(base.Command):
    help = "Awards all the promotions that are proposed in an event."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code", help="the event's code")

    def handle(self, code: str, **options: Any) -> None:
        event = event_with_code(code)
        self.say(_("Grades awarded: %s.") % award_all(operator(), [event]))
        if left := event.promotions.filter(state=Promotion.State.PROPOSED).count():
            self.say(_("Left to the title officer because of a ban: %s.") % left)

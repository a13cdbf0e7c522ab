from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from federation.management import base
from federation.site.permissions import operator
from ratings.national.closing.services import closing, publishing
from ratings.national.lists import exports


class Command(base.Command):
    help = "Works out a list. For a published one, revises it and every later list that changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="LIST", help="such as 2024-07")
        parser.add_argument("--publish", action="store_true", help="sign it off; it is public from its day")

    def handle(self, name: str, publish: bool, **options: Any) -> None:
        period, actor = base.period(name), operator()
        if publish:
            publishing.require_ended(period)
            publishing.require_earlier_lists_revised(period)
        with self.progress_bar(period.name) as progress:
            revisions = closing.close_period(actor, period, progress)
        for entry, warning in exports.unprintable_entries(revisions):
            self.say(f"{entry.public_id} {entry.name}: {warning}")
        if not revisions:
            self.say(_("Nothing has changed."))
        elif publish:
            revisions = publishing.sign_off(actor, period, publishing.checksum(revisions))
        for revision in revisions:
            self.say(f"{revision}: {revision.get_state_display()}")

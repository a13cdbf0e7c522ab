from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.names import name_key
from federation.management import base
from federation.privacy.services import erasure
from federation.site.permissions import operator


class Command(base.Command):
    help = "Erases a player's name and private data, on their request. It can't be undone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("player", help="the player's ID")
        parser.add_argument("--name", required=True, help="the player's name, against a slip in the ID")
        parser.add_argument("--reason", required=True, help="who asked, and when")

    def handle(self, player: str, name: str, reason: str, **options: Any) -> None:
        found = base.player(player)
        if name_key(name) != found.name_key:
            raise RefusalError(_("That is not this person's ID. Nothing was erased."))
        erasure.erase(operator(), found, reason)
        self.say(_("The record %s has been erased.") % found.public_id)

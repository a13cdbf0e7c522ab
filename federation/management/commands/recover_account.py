from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from federation.accounts.services import accounts, two_factor
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.management import base
from federation.site.permissions import operator
from federation.site.public_url.queries import site_url


class Command(base.Command):
    help = "Prints a one-time link that sets an account's password, for when no administrator can make one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--lost-device", action="store_true", help="also reset its two-factor login")

    def handle(self, username: str, lost_device: bool, **options: Any) -> None:
        user = User.objects.filter(username=username, is_active=True, is_operator=False).first()
        if user is None:
            raise RefusalError(_("No enabled account has the username %s.") % username)
        if lost_device:
            two_factor.reset(operator(), user, "recover_account")
        self.stdout.write(site_url() + accounts.password_link(operator(), user))

from typing import Any

from django.utils.translation import gettext as _

from federation.errors import RefusalError
from federation.management import base
from federation.public_url.queries import site_url
from federation.services import accounts


class Command(base.Command):
    help = "Prints the one-time link that creates the first administrator, as `serve` does when it starts."

    def handle(self, **options: Any) -> None:
        link = accounts.invite_first_administrator()
        if link is None:
            raise RefusalError(_("There is an administrator already. If they are locked out, use `recover_account`."))
        self.stdout.write(site_url() + link)

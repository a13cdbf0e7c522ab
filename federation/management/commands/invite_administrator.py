from typing import Any

from django.utils.translation import gettext as _

from federation.accounts.services import accounts
from federation.core.errors import RefusalError
from federation.management import base
from federation.site.public_url.queries import site_url


class Command(base.Command):
    help = "Prints the one-time link that creates the first administrator, as `serve` does when it starts."

    def handle(self, **options: Any) -> None:
        link = accounts.invite_first_administrator()
        if link is None:
            raise RefusalError(_("There is an administrator already. If they are locked out, use `recover_account`."))
        self.stdout.write(site_url() + link)

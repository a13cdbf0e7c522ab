import os
import socket
import threading
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils.translation import gettext as _

from federation.accounts.services import accounts
from federation.core.errors import RefusalError
from federation.demo import ACCOUNTS, CLUB_LOGINS, COACH_LOGIN, PARENT_LOGIN, PASSWORD, PLAYER_LOGIN, begin, finish
from federation.imports.importer import MAX_ARCHIVE_BYTES
from federation.jobs import scheduler
from federation.management import base
from federation.operations.backups import restoring
from federation.operations.hosting import network
from federation.operations.hosting.server import Server
from federation.site.models import Federation
from federation.site.public_url.queries import public_url, served_url_file
from federation.wsgi import application

LOOPBACK = "127.0.0.1"


def _start_work(is_demo: bool, is_loaded: threading.Event) -> None:
    try:
        if is_demo:
            finish()
    finally:
        is_loaded.set()
    if not settings.CELERY_BROKER_URL:
        scheduler.start()
    connection.close()


def _first_page_only_until(is_loaded: threading.Event, site: Callable[..., Any]) -> Callable[..., Any]:
    def answer(environ: dict[str, Any], start_response: Any) -> Any:
        if environ["PATH_INFO"] != "/" and not environ["PATH_INFO"].startswith(settings.STATIC_URL):
            is_loaded.wait()
        return site(environ, start_response)

    return answer


class Command(base.Command):
    help = "Migrates the database, then serves the site with its scheduled jobs."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="serve an invented federation")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--host", default=LOOPBACK, help="this computer's address on the office network")

    def handle(self, port: int, host: str = LOOPBACK, **options: Any) -> None:
        try:
            # Waitress would bind with SO_REUSEADDR, which on Windows lets a second server take a port that is in use.
            listening = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except (OSError, OverflowError, ValueError) as fault:
            message = _("Port %(port)s can't be used (%(why)s). Choose another with --port.")
            raise RefusalError(message % {"port": port, "why": fault}) from fault
        is_loaded = threading.Event()
        server = Server(
            _first_page_only_until(is_loaded, application),
            listening,
            threads=24,  # most of them wait: for the database, or for a long report's one working
            clear_untrusted_proxy_headers=False,  # `hosting.proxies` judges them, as it does under gunicorn
            max_request_body_size=MAX_ARCHIVE_BYTES + 2**20,
        )
        hosts = [] if "DENGJI_URL" in os.environ else network.hosts_for(host)
        addresses = [f"http://{each}:{server.effective_port}" for each in hosts] or [settings.SITE_URL]
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts]
        call_command("migrate", verbosity=0)
        restoring.remove_leftovers()

        if options["demo"]:
            self.say(_("Loading the demo…"))
            begin()
            self.stdout.write(_("Demo logins, all with the password %s:") % PASSWORD)
            for username, account in ACCOUNTS.items():
                self.stdout.write(f"  {username:<10}{account.role.label}")
            self.stdout.write(f"  {COACH_LOGIN:<10}" + _("Coach"))
            self.stdout.write(f"  {PARENT_LOGIN:<10}" + _("Parent"))
            for username in (PLAYER_LOGIN, *CLUB_LOGINS):
                self.stdout.write(f"  {username:<10}" + _("Player"))
        elif Federation.objects.get().is_demo:
            raise RefusalError(_("This database holds the demo. Add --demo, or choose another DENGJI_HOME."))
        elif link := accounts.invite_first_administrator():
            self.stdout.write(_("Create the first administrator with this one-time link:"))
            self.stdout.write(f"  {public_url() or addresses[0]}{link}")

        served_url_file().write_text(addresses[0], "utf-8")
        if public_url() not in ("", *addresses):
            self.stdout.write(_("The public URL is %s") % f"{public_url()}/")
        connection.close()
        threading.Thread(target=_start_work, args=(options["demo"], is_loaded), daemon=True).start()
        if host not in network.THIS_COMPUTER_ONLY and addresses[0].startswith("http:"):
            self._warn_of_the_network(has_no_address=host in network.EVERY_ADDRESS and len(hosts) == 1)
        for address in addresses:
            self.stdout.write(_("Dengji is at %s") % f"{address}/")
        server.run()

    def _warn_of_the_network(self, has_no_address: bool) -> None:
        self.say(
            _(
                "Nothing is encrypted: others on this network could read passwords and personal data as they pass. "
                "Use a network that you trust, and never open this port to the internet."
            )
        )
        if has_no_address:
            self.say(_("This computer's address was not found. For others to reach it, give that address to --host."))

"""The set-up shows only the steps that this kind of federation, with these systems, needs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.core.registry import Registry
from federation.imports.models import RegisterImport
from federation.register.models import Arbiter, Club, Player
from federation.site.models import Federation
from federation.site.switches import is_on


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    url: str
    is_done: bool = False
    is_needed: bool = False  # the inbox reminds the administrators until it is done
    warning: str = ""


step_sources: Registry[Callable[[Federation], Iterable[Step]]] = Registry()


def steps_of(federation: Federation) -> list[Step]:
    return [step for source in step_sources.all() for step in source(federation)]


def opening_import() -> RegisterImport | None:
    return RegisterImport.objects.exclude(opening_list="").exclude(applied_at=None).first()


@step_sources.register(order=10)
def register_steps(federation: Federation) -> Iterator[Step]:
    url, has_players = reverse("import_register", args=["players"]), Player.objects.exists()
    if is_on("national"):
        text = _(
            "Import your register with each player’s current rating, and name the list that those ratings are from. "
            "Every later list is worked out from it."
        )
        has_list = opening_import() is not None
        warning = _("The players are in, but no opening list is. Import the file again, and name its list.")
        yield Step(_("Import players"), text, url, has_list, True, warning if has_players and not has_list else "")
    else:
        text = _("If you have a list of players, import it. Others join the register as they enter competitions.")
        yield Step(_("Import players"), text, url, has_players)
    if federation.kind == Federation.Kind.PROVINCIAL or (is_on("grades") and federation.kind != Federation.Kind.CLUB):
        text = _("Families then choose their club, and its coach can enter a squad.")
        yield Step(_("Import clubs and schools"), text, reverse("import_clubs"), Club.objects.exists())
    if is_on("national") or federation.kind != Federation.Kind.CLUB:
        text = _("A rated event needs arbiters with a grade and a valid registration.")
        text = text if is_on("national") else _("Arbiters sign the results of your own competitions.")
        url = reverse("import_register", args=["arbiters"])
        yield Step(_("Import arbiters"), text, url, Arbiter.objects.exists(), is_on("national"))


@step_sources.register(order=20)
def site_steps(federation: Federation) -> Iterator[Step]:
    text = _("Nobody approves their own report, so invite at least one arbiter or officer.")
    yield Step(_("Invite a person"), text, reverse("invite"), User.objects.filter(is_operator=False).count() > 1, True)
    text = _("If the site is on the internet, give its URL, so that certificates get a QR code.")
    yield Step(_("Set the public URL"), text, reverse("public_url"), bool(federation.public_url))
    text = _("Every rule has a default. Look over those that your federation should confirm.")
    yield Step(_("Review the rules"), text, reverse("review_rules"))

"""Competitions have the last step of the set-up, and keep it from removing a unit that a report names."""

from collections.abc import Iterable, Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from federation.register.signals import unit_users
from federation.setup.steps import Step, step_sources
from federation.site.models import Federation
from tournaments.competitions.models import Competition
from tournaments.events.models import Report


@step_sources.register(order=90)
def first_competition(federation: Federation) -> Iterator[Step]:
    text = _("Announce it with its sections, and families can enter at once. The other steps can wait.")
    yield Step(_("Create a competition"), text, reverse("new_competition"), Competition.objects.exists())


@unit_users.register()
def stated_hosts() -> Iterable[int]:
    return Report.objects.exclude(details=None).order_by().values_list("details__host", flat=True)

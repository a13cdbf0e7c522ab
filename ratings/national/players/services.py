"""This module tells each unit, once a period, which of its players stand to lose points for not playing."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.core.periods import Period
from federation.core.progress import Progress
from federation.core.querysets import batches
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.jobs.notices import notify
from federation.register.models import Unit
from federation.site.permissions import officers_of
from federation.site.switches import is_on
from ratings.national import queries
from ratings.national.players.calculation import inactivity_warnings

NOTICE = timedelta(days=120)
# Notices that were sent in these words are still shown, in the reader's language.
EARLIER_WORDING = gettext_noop(
    "Players of %(unit)s who lose points on the list %(list)s unless they play by %(day)s: %(count)s."
)


@jobs.schedule.register()
def schedule_inactivity_warnings() -> None:
    today = timezone.localdate()
    period = Period.holding(today)
    is_due = period.last_day - today <= NOTICE and is_on("national") and queries.current_revisions().exists()
    if is_due and not Job.objects.filter(kind="inactivity-warnings", key=period.name).exists():
        jobs.enqueue("inactivity-warnings", period.name, name=period.name)


@jobs.handler("inactivity-warnings")
def send_inactivity_warnings(_progress: Progress, name: str) -> None:
    latest = queries.current_revisions().latest("list_name")
    for unit in Unit.objects.filter(role__isnull=False).distinct():
        players = batches(unit.players.values_list("pk", flat=True))
        if count := sum(len(inactivity_warnings(latest, batch)) for batch in players):
            notify(
                officers_of(unit.pk),
                gettext_noop(
                    "Players of %(unit)s who lose points on the list %(list)s "
                    "unless they play in an event that ends by %(day)s: %(count)s."
                ),
                unit.get_absolute_url(),
                once_key=f"inactivity:{unit.pk}:{name}",
                unit=unit.name,
                list=name,
                day=Period.named(name).last_day,
                count=count,
            )

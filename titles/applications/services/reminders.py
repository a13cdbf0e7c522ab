"""Nobody should miss a title that they earned."""

from dateutil.relativedelta import relativedelta
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.accounts.permissions import representatives
from federation.jobs import services as jobs
from titles.applications.models import Application
from titles.applications.progress import progress_towards_titles
from titles.norms.models import Norm
from titles.norms.queries import rules_on, standing_norms
from titles.norms.services.notices import tell
from titles.rules.applications import warning_day


@jobs.schedule.register()
def send_reminders() -> None:
    today = timezone.localdate()
    long_expired = today - relativedelta(years=rules_on(today).norm_years, days=2)
    remind(standing_norms().filter(event__last_day__gt=long_expired))


def remind(norms: QuerySet[Norm]) -> None:
    """It does so once when an application becomes possible, and once for each norm that will soon expire."""
    for road in progress_towards_titles(norms):
        player, title = road.player, road.title
        if road.application and road.application.state in Application.WITH_STAFF:
            continue
        if road.invites and not road.application and not road.valid[-1].applications.exists():
            message = gettext_noop("%(player)s can now apply for the title %(title)s.")
            link, key = (
                reverse("apply_for_title", args=[player.public_id, title.code]),
                f"can-apply:{road.valid[-1].pk}",
            )
            tell(representatives(player), message, link, player, title, once_key=key)
        for norm, valid_until, counts in road.steps:
            if counts and road.day >= warning_day(norm.event.last_day, road.rules):
                message = gettext_noop("The norm of %(player)s for the title %(title)s is valid only until %(day)s.")
                link, key = player.get_absolute_url(), f"norm-expires:{norm.pk}:{valid_until}"
                tell(representatives(player), message, link, player, title, once_key=key, day=valid_until)

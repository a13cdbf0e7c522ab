from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.jobs import services as jobs
from federation.jobs.notices import notify
from federation.site.permissions import Can, those_who_can
from tournaments.events.models import Event
from tournaments.events.permissions import concerned

DAYS_BEFORE = 3
GIVE_UP_AFTER = timedelta(days=400)


@jobs.schedule.register()
def send_reminders() -> None:
    """It does so once shortly before a report is due, and once when it is overdue."""
    today = timezone.localdate()
    ended = Event.objects.filter(sanction=Event.Sanction.GRANTED, last_day__range=(today - GIVE_UP_AFTER, today))
    for event in ended.exclude(reports__sent_at__isnull=False):
        days_left = (event.deadline - today).days
        if days_left > DAYS_BEFORE:
            continue
        people = concerned(event)
        if days_left >= 0:
            step, message = "due", gettext_noop("The report of %(event)s is due by %(day)s.")
        else:
            step, message = "late", gettext_noop("The report of %(event)s was due by %(day)s, and has not been sent.")
            people += [] if event.is_self_run else those_who_can(Can.REVIEW_REPORTS)
        key = f"report-{step}:{event.pk}:{event.deadline}"
        notify(people, message, event.desk_url, once_key=key, event=event.name, day=event.deadline)

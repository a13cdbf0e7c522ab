from collections.abc import Iterator

from django.db.models import Count, Min, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.web.inbox import MAX_TASKS, Task, task_sources
from tournaments.competitions.models import Competition
from tournaments.competitions.queries import sections_to_come
from tournaments.events.models import Event, Report
from tournaments.events.permissions import events_kept_by
from tournaments.rounds.models import Board


@task_sources.register(order=0)
def boards_and_halls(user: User) -> Iterator[Task]:
    """During play an arbiter's desk leads to their own boards, and to the control room."""
    today = timezone.localdate()
    own = events_kept_by(user).filter(sanction=Event.Sanction.GRANTED, reports__state=Report.State.DRAFT)
    boards = Board.objects.filter(round__play__section__event__in=own, round__play__is_from_files=False, outcome="")
    sections = boards.values_list("round__play", "round__play__section__event__name").order_by("round__play")
    waiting = sections.annotate(first=Min("round__number", filter=Q(is_postponed=False)), count=Count("pk"))
    for key, name, round, count in waiting[:MAX_TASKS]:
        url = reverse("boards", args=[key, round]) if round else reverse("play", args=[key])
        yield Task(_("Enter results"), url, name, today, count, is_urgent=True)
    # A competition that takes no entries and has none is played elsewhere, and only its report comes here.
    playing = sections_to_come().filter(event__in=own, event__first_day__lte=today)
    playing = playing.exclude(competition__entries_close_at=None, entries=None)
    for each in Competition.objects.filter(pk__in=playing.values("competition"))[:MAX_TASKS]:
        yield Task(_("Control room"), reverse("control_room", args=[each.pk]), each.name, today)

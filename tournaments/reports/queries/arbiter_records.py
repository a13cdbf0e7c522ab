from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import Count
from django.utils.translation import gettext as _

from federation.register.models import Arbiter
from tournaments.events.models import ArbiterPost, Event, Report
from tournaments.reports.models import Entrant


class Duty(NamedTuple):
    event: Event
    is_chief: bool
    grade: str  # in words, as held on the first day
    players: int | None  # empty until the report is approved

    @property
    def post(self) -> str:
        return _("Chief arbiter") if self.is_chief else _("Arbiter")


def duties_of(arbiter: Arbiter) -> list[Duty]:
    """It returns at sanctioned events of every track, the latest first."""
    posts = ArbiterPost.objects.filter(arbiter=arbiter, event__sanction=Event.Sanction.GRANTED)
    entrants = Entrant.of_every_pool.filter(
        report__state=Report.State.APPROVED, report__event__in=posts.values("event")
    )
    players = dict(entrants.order_by().values_list("report__event").annotate(Count("pk")))
    grades = dict(Arbiter.Grade.choices)
    return [
        Duty(event, post.position == 0, str(grades.get(arbiter.grade_on(event.first_day), "")), players.get(event.pk))
        for post in posts.select_related("event__host").order_by("-event__last_day", "event__code")
        if (event := post.event)
    ]


def table(duties: Sequence[Duty]) -> Iterator[Sequence[object]]:
    yield (
        _("First day"),
        _("Last day"),
        _("Event"),
        _("Host unit"),
        _("Post held"),
        _("Arbiter grade"),
        _("Number of players"),
    )
    for duty in duties:
        event = duty.event
        days = event.first_day.isoformat(), event.last_day.isoformat()
        yield *days, event.name, str(event.host or ""), duty.post, duty.grade, duty.players

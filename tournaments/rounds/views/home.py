from django.db.models import Exists, OuterRef, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from federation.web.panels import Panel, home_panels
from tournaments.competitions.models import Section
from tournaments.events.models import Report
from tournaments.events.queries import sanctioned_events
from tournaments.rounds.models import Round

MAX_EVENTS, SHOWN = 200, 12


@home_panels.register(order=0)
def in_play_panel(request: HttpRequest) -> Panel | None:
    """It returns today's competitions, each once however many sections it has, and today's events that stand alone."""
    today, section = timezone.localdate(), Section.objects.filter(event=OuterRef("pk"))
    events = (
        sanctioned_events()
        .filter(first_day__lte=today, last_day__gte=today)
        .exclude(Exists(Report.objects.filter(event=OuterRef("pk"), state=Report.State.APPROVED)))
        .annotate(
            competition=Subquery(section.values("competition")),
            competition_name=Subquery(section.values("competition__name")),
        )
        .annotate(is_live=Exists(Round.objects.filter(play__section__event=OuterRef("pk"), is_published=True)))
    )
    shown: dict[object, tuple[object, ...]] = {}
    for event in events.order_by("-is_live", "track", "first_day", "code")[:MAX_EVENTS]:
        if event.competition:
            link = reverse("live" if event.is_live else "competition", args=[event.competition])
            shown.setdefault(event.competition, (event.competition_name, link, event))
        else:
            shown[event.code] = (event.name, event.get_absolute_url(), event)
    return Panel("tournaments/rounds/in_play.html", {"playing": list(shown.values())[:SHOWN]}) if shown else None

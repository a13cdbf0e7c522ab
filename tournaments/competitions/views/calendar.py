from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from federation.register.models import Unit
from federation.web.panels import Panel, home_panels, unit_panels
from federation.web.views import page_of, page_of_annotated
from tournaments.competitions import listings
from tournaments.competitions.forms.calendar import CalendarForm
from tournaments.events.queries import sanctioned_events
from tournaments.reports.queries.reports import approved_entrants
from tournaments.rounds.models import Round

ON_HOME_PAGE = 8
ON_UNIT_PAGE = 20


def calendar(request: HttpRequest) -> HttpResponse:
    """What is to come runs forwards, and what is over backwards."""
    form, today = CalendarForm(request.GET), timezone.localdate()
    page = page_of_annotated(request, form.competitions().filter(last_day__lt=today).order_by("-last_day", "-pk"))
    coming = form.competitions(event__last_day__gte=today).order_by("first_day", "pk")
    context = {"form": form, "page": page, "today": today}
    context["coming"] = page_of(request, coming, 100, "coming") if page.number == 1 else None
    return render(request, "tournaments/competitions/calendar.html", context)


@home_panels.register(order=0)
def home_panel(request: HttpRequest) -> Panel | None:
    published = Round.objects.filter(play__section__competition=OuterRef("pk"), is_published=True)
    played = listings.being_played().annotate(is_live=Exists(published)).order_by("-is_live", "is_open", "pk")
    entering = list(listings.open_for_entry()[:ON_HOME_PAGE])
    playing = [each for each in played[:ON_HOME_PAGE] if each.is_live or each not in entering]
    context = {"entering": entering, "playing": playing}
    return Panel("tournaments/competitions/home_panel.html", context) if entering or playing else None


@unit_panels.register(order=20)
def unit_panel(request: HttpRequest, unit: Unit) -> Panel:
    entered = approved_entrants().filter(unit=unit).values("report__event")
    events = sanctioned_events().filter(Q(host=unit) | Q(pk__in=entered))
    rows = listings.public(event__in=events).order_by("-last_day", "-pk")[:ON_UNIT_PAGE]
    return Panel("tournaments/competitions/unit_panel.html", {"competitions": rows})

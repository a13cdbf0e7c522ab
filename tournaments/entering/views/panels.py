from django.db.models import Q
from django.http import HttpRequest

from federation.core.models import User
from federation.web.panels import Panel
from ratings.pools.queries.players import players_of, with_aliases
from tournaments.competitions.models import Competition
from tournaments.competitions.queries import all_entries, all_waiting, sections_to_come, with_positions
from tournaments.competitions.services import entries
from tournaments.competitions.signals import competition_panels, family_panels, squad_panels
from tournaments.entering import queries
from tournaments.entering.services.answers import waiting_of_squad

TEMPLATE = "tournaments/entering/places_panel.html"


def _family_places(user: User, where: Q) -> Panel | None:
    """A verified child's entries show on the child's card and beside the section."""
    where &= Q(section__in=sections_to_come())
    unverified, own = Q(account=user, player=None), with_aliases(each.pk for each in players_of(user))
    held = list(all_entries().filter(where, unverified).select_related("section__event"))
    waiting = list(with_positions(all_waiting().filter(where, unverified | Q(player__in=own))))
    return Panel(TEMPLATE, {"held": held, "waiting": waiting}) if held or waiting else None


@family_panels.register(order=10)
def on_family_page(request: HttpRequest) -> Panel | None:
    return _family_places(request.user, Q()) if isinstance(request.user, User) else None


@competition_panels.register(order=10)
def on_competition_page(request: HttpRequest, competition: Competition) -> Panel | None:
    is_asked = isinstance(request.user, User) and competition.entries_close_at
    return _family_places(request.user, Q(competition=competition)) if is_asked else None  # type: ignore[arg-type]


@squad_panels.register(order=10)
def on_squad_page(request: HttpRequest, competition: Competition) -> Panel | None:
    assert isinstance(request.user, User)
    waiting = list(with_positions(waiting_of_squad(request.user).filter(competition=competition)))
    own = entries.squad_of(request.user, competition).filter(section__in=sections_to_come())
    lacking = queries.lacking_answers(competition, list(own))
    return Panel(TEMPLATE, {"waiting": waiting, "lacking": lacking}) if waiting or lacking else None

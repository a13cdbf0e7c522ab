from collections.abc import Mapping

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from federation.register.models import Player
from federation.register.services.clubs import club_of
from federation.web.panels import Panel, player_panels
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed
from ratings.pools.queries import players as player_queries
from titles.grades import progress
from titles.grades.tables import PupilTable
from tournaments.competitions.models import Entry
from tournaments.competitions.queries import sections_to_come
from tournaments.crosstable.draft import Draft, Identity
from tournaments.events.models import Event
from tournaments.rounds.signals import card_panels


@player_panels.register(order=5, system="grades")
def player_panel(request: HttpRequest, player: Player) -> Panel | None:
    if not progress.is_amateur(player):
        return None
    (own,) = progress.standings([player])
    summary = " · ".join(str(part) for part in (player.unit, own.grade) if part)
    return Panel("titles/grades/player_panel.html", {"standing": own, "summary": summary})


@card_panels.register()
def promotion_outlooks(
    event: Event, draft: Draft, players: Mapping[int, Player], planned_rounds: int
) -> dict[int, Panel]:
    """What is needed would tell the grade, so an alias and a hidden player get nothing."""
    if event.grades_up_to_id is None or event.pseudonymous:
        return {}
    hidden = player_queries.hidden_among(player.pk for player in players.values())
    field: dict[int, int | None] = {row.no: None for row in draft.rows if row.identity is Identity.NEWCOMER}
    field |= {no: player.pk for no, player in players.items()}
    found = progress.outlooks(event, draft, {no: key for no, key in field.items() if key not in hidden}, planned_rounds)
    return {no: Panel("titles/grades/card_panel.html", {"outlook": outlook}) for no, outlook in found.items()}


@allowed()
def pupils(request: UserRequest) -> HttpResponse:
    if (club := club_of(request.user)) is None:
        raise PermissionDenied
    newcomers = Entry.objects.filter(club=club, player=None, section__in=sections_to_come())
    context = {"club": club, "newcomers": newcomers.select_related("competition", "section__event")}
    return table_page(request, PupilTable(request, club), "titles/grades/pupils.html", **context)

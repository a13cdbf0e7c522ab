"""The placings in a championship give proposals for titles."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.models import User
from federation.jobs.notices import notify
from federation.register.models import Player
from federation.site import services as site
from federation.site.permissions import Can, require, title_officers
from titles.applications.models import PLACINGS_JSON, Application, Route
from titles.applications.services import applications, reviews
from titles.norms.queries import covered_titles
from titles.rules.placings import Placing, qualifying
from tournaments.events.models import Event, Report
from tournaments.reports.models import Entrant
from tournaments.reports.queries.reports import approved_entrants


class Qualification(NamedTuple):
    player: Player
    route: Route
    placings: tuple[Placing, ...]


def routes_for(event: Event) -> QuerySet[Route]:
    routes = Route.objects.filter(championship=event.championship, group=event.group, division=event.division)
    in_force = routes.exclude(valid_from__gt=event.last_day).exclude(valid_until__lt=event.last_day)
    return in_force.select_related("title") if event.final_stage else routes.none()


def _editions(event: Event) -> QuerySet[Event]:
    """It returns the final stages of the same championship, this one among them."""
    editions = Event.objects.filter(
        championship=event.championship, group=event.group, division=event.division, final_stage=True
    )
    is_local = event.championship in (Event.Championship.PROVINCIAL, Event.Championship.CITY)
    return editions.filter(host=event.host_id) if is_local else editions


def placed_entrants(event: Event) -> QuerySet[Entrant]:
    """It returns those of every edition who played, and whose rank the report states."""
    is_team = event.championship == Event.Championship.TEAM
    stated = Q(team_rank__isnull=False) if is_team else Q(rank_is_stated=True, rank__isnull=False)
    return approved_entrants().filter(stated, report__event__in=_editions(event), games__gt=0)


def qualifications(event: Event) -> Iterator[Qualification]:
    """For each player, the highest title comes first."""
    if not (routes := list(routes_for(event))):
        return
    rank = "team_rank" if event.championship == Event.Championship.TEAM else "rank"
    entrants = placed_entrants(event).filter(**{f"{rank}__lte": max(route.places for route in routes)})
    record: dict[Player, dict[int, Placing]] = defaultdict(dict)
    for entrant in (
        entrants.select_related("player__unit", "report__event").defer("report__content").order_by(rank, "no")
    ):
        held = entrant.report.event
        record[entrant.player][held.pk] = Placing(held.pk, held.name, held.last_day, getattr(entrant, rank))
    for player, own in record.items():
        for route in routes:
            if event.pk not in own or (route.title.for_women and not player.is_woman):
                continue
            if found := qualifying(own[event.pk], list(own.values()), route.requirement):
                yield Qualification(player, route, found)


def propose(actor: User, event: Event) -> int:
    """It proposes each player's highest title that is not held or turned down. Doing it again adds nothing."""
    found, today = list(qualifications(event)), timezone.localdate()
    covered = covered_titles(today, [each.player.pk for each in found], [each.route.title for each in found])
    proposals = event.proposals.filter(lapsed=False)
    earlier = {(player, title): state for player, title, state in proposals.values_list("player", "title", "state")}
    served, made = set(), 0
    for player, route, placings in found:
        state = earlier.get((player.pk, route.title_id))
        if player in served or route.title.code in covered[player.pk] or state not in (None, *Application.OPEN):
            continue
        served.add(player)
        if state is None:
            proposal = Application(player=player, title=route.title, unit=player.unit, event=event, route=route)
            proposal.move_to(Application.State.SUBMITTED)
            proposal.applied_on = today
            proposal.placings_data = PLACINGS_JSON.dump_python(placings, mode="json")
            proposal.save()
            audit.record(actor, gettext_noop("Proposed a title for a placing"), proposal, event=event.code)
            made += 1
    if made:
        message = gettext_noop("Titles proposed for placings in %(event)s: %(count)s.")
        notify(title_officers(), message, reverse("title_queue"), event=event.name, count=made)
    return made


@transaction.atomic
def propose_again(actor: User, event: Event) -> int:
    """It is for a championship that was approved before the routes changed."""
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    return propose(actor, event)


def follow_approval(actor: User, report: Report) -> None:
    """It runs inside the approval's transaction. A placing here may complete a later edition's second one."""
    event = report.event
    if report.number > 1:
        recheck(actor, event)
    if event.championship and event.final_stage:
        for edition in _editions(event).filter(last_day__gte=event.last_day).order_by("last_day"):
            propose(actor, edition)


def recheck(actor: User, corrected: Event) -> None:
    live = Q(state__in=Application.OPEN) | Q(award__isnull=False, award__revoked_on=None)
    for proposal in Application.objects.filter(live, event__isnull=False):
        if corrected.pk not in (placing.event for placing in proposal.placings) or proposal.event is None:
            continue
        holder = proposal.award.player if proposal.award else proposal.player  # they differ once a merge is undone
        same = (q for q in qualifications(proposal.event) if (q.player, q.route.title) == (holder, proposal.title))
        still = next(same, None)
        if proposal.award:
            if still is None:
                reviews.open_review(actor, proposal.award, corrected)
        elif still:
            proposal.route, proposal.placings_data = still.route, PLACINGS_JSON.dump_python(still.placings, mode="json")
            proposal.moves += 1
            proposal.save()
        else:
            applications.lapse(actor, proposal, gettext_noop("Closed a proposal, as its placing was corrected"))
            propose(actor, proposal.event)

"""What this app adds to the desk, a player's page and an event's pages."""

from typing import Any

from django.http import HttpRequest

from federation.access import Can, can
from federation.extensions import Panel, desk_panels, player_panels
from federation.models import Claim, Player, User
from federation.presence import is_named_in
from federation.queries import awards_of
from ratings.pools.people import hidden_among, players_of
from titles import access
from titles.display import announced_table, event_table
from titles.grades.documents import has_grade_design
from titles.grades.queries import event_of
from titles.grades.standing import is_amateur
from titles.models import Application, Attempt, Norm
from titles.progress import roads, roads_of
from titles.prospects import prospects
from titles.queries import announcement_of, norm_titles, reckoning_of, standing_norms
from titles.services import announcements, placings
from titles.views.queue import questions
from tournaments.assessed import Assessment
from tournaments.extensions import draft_panels, event_desk_panels, public_event_panels
from tournaments.models import Event
from tournaments.queries import approved_report

SHOWN = 20


@desk_panels.register(order=20)
def desk_panel(user: User) -> Panel | None:
    claim, represented = access.live_claim(user), access.represented_by(user)
    own = Application.objects.filter(represented, state__in=Application.OPEN)
    context: dict[str, Any] = {
        "claim": claim,
        "confirms": bool(user.unit_ids) or can(user, Can.EDIT_REGISTER),
        "claims": access.visible_claims(user).filter(state=Claim.State.PENDING).count(),
        "applications": own.select_related("player", "title", "unit")[:SHOWN],
        "ready": [
            road for road in roads(standing_norms().filter(represented)) if road.invites and not road.application
        ],
        "applies": bool(user.unit_ids or (claim and claim.state == Claim.State.CONFIRMED)),
    }
    if can(user, Can.DECIDE_TITLES):
        context.update(questions(), waiting=Application.objects.filter(state=Application.State.SUBMITTED).count())
    is_idle = claim and claim.state == Claim.State.CONFIRMED and not (context["confirms"] or context["ready"] or own)
    if is_idle and not can(user, Can.DECIDE_TITLES) and all(is_amateur(player) for player in players_of(user)):
        return None
    if claim or context["confirms"] or user.claims.exists():
        return Panel("titles/desk_panel.html", context)
    return None


def _events_of_grades(player: Player) -> dict[int, Event | None]:
    earned = [award for award in awards_of(player) if has_grade_design(award)]
    return {award.pk: event_of(award) for award in earned} if earned and not hidden_among([player.pk]) else {}


@player_panels.register(order=20)
def player_panel(request: HttpRequest, player: Player) -> Panel:
    user, found = request.user, roads_of(player)
    has_claim = isinstance(user, User) and (access.live_claim(user) or can(user, Can.SEE_STAFF_PAGES))
    is_claimed = is_named_in(player, Claim.player) and player.claims.filter(state=Claim.State.CONFIRMED).exists()
    context: dict[str, Any] = {
        "roads": [road for road in found if road.norms or not is_amateur(player)],
        "awards": awards_of(player),
        "events": _events_of_grades(player),
        "applies": access.represents(user, player),
        "sees_papers": access.sees_papers(user, player),
        "may_claim": not has_claim and not is_claimed,
    }
    if is_named_in(player, Norm.player):
        on_a_road = {norm.pk for road in found for norm in road.norms}
        context["earlier"] = standing_norms().filter(player=player).exclude(pk__in=on_a_road)
    if is_named_in(player, Attempt.player):
        attempts = player.attempts.filter(reckoning__is_current=True).select_related("title", "reckoning__event")
        latest = attempts.order_by("-reckoning__event__last_day")[:SHOWN]
        context["near_misses"] = [attempt for attempt in latest if attempt.measure.is_near_miss]
    return Panel("titles/player_panel.html", context)


def _title_event(event: Event) -> dict[str, Any]:
    announcement, reckoning = announcement_of(event), reckoning_of(event)
    context: dict[str, Any] = {"announcement": announcement, "reckoning": reckoning}
    if reckoning:
        attempts: list[Attempt] = list(reckoning.attempts.select_related("player", "title"))
        attempts.sort(key=lambda each: (not each.measure.is_norm, each.measure.short_by, -each.measure.showing.score))
        context["scores"] = event_table(event, reckoning.standards.values(), len({a.player_id for a in attempts}))
        context["notable"] = [a for a in attempts if a.measure.is_norm or a.measure.is_near_miss]
        context["others"] = [a for a in attempts if not (a.measure.is_norm or a.measure.is_near_miss)]
    elif announcement:
        context["scores"] = announced_table(announcement)
    return context


@public_event_panels.register()
def public_event_panel(event: Event) -> Panel | None:
    return Panel("titles/event_panel.html", _title_event(event)) if event.title_level else None


@event_desk_panels.register()
def event_desk_panel(user: User, event: Event) -> Panel | None:
    context: dict[str, Any] = {}
    if event.title_level:
        context.update(_title_event(event))
        if not context["reckoning"] and announcements.may_announce(user, event):
            obstacle = announcements.obstacle(event)
            context.update(may_announce=not obstacle, obstacle="" if event.announced_on else obstacle)
    if event.championship and can(user, Can.DECIDE_TITLES) and (report := approved_report(event)):
        context["by_placing"] = {
            "routes": placings.routes_for(event),
            "has_ranks": placings.placed_entrants(event).filter(report=report).exists(),
            "proposals": event.proposals.select_related("player", "title", "unit").order_by("pk"),
        }
    return Panel("titles/event_panel.html", context) if context else None


@draft_panels.register()
def draft_panel(event: Event, assessment: Assessment) -> Panel | None:
    if not event.title_level:
        return None
    standards, found = prospects(assessment)
    titles = norm_titles()
    context = {
        "standards": [(titles[standard.title], standard) for standard in standards],
        "is_announced": announcement_of(event) is not None,
        "prospects": [(each, titles[each.at_the_end.showing.title]) for each in found],
    }
    return Panel("titles/draft_panel.html", context) if standards else None

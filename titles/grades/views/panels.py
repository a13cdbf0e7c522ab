"""Grades add these panels to an event's pages."""

from federation.core.models import User
from federation.site.permissions import Can, can
from federation.web.panels import Panel
from ratings.pools.queries import players
from titles.grades import permissions, queries
from titles.grades.models import Promotion
from tournaments.events.models import Event, Track
from tournaments.events.signals import event_desk_panels, public_event_panels

State = Promotion.State


@public_event_panels.register(system="grades")
def public_event_panel(event: Event) -> Panel | None:
    """A proposal is public once it is on notice. Neither an alias nor a hidden player is given away."""
    if event.grades_up_to_id is None:
        return None
    found = [] if event.pseudonymous else queries.standing_promotions(event)
    hidden = players.hidden_among(each.player_id for each in found)
    shown = [each for each in reversed(found) if each.state != State.PROPOSED and each.player_id not in hidden]
    context = {"promotions": shown, "on_notice": any(each.state == State.ON_NOTICE for each in shown)}
    return Panel("titles/grades/event_panel.html", context)


@event_desk_panels.register(system="grades")
def event_desk_panel(user: User, event: Event) -> Panel | None:
    sanctions = (
        event.track == Track.OPEN
        and bool(event.grades_up_to_id or not event.pseudonymous)
        and permissions.sanctions_grades(user)
    )
    by_placing = event.championship and can(user, Can.DECIDE_TITLES) and queries.grades_awarded_in([event])
    if sanctions or by_placing or event.grades_up_to_id:
        return Panel("titles/grades/event_desk_panel.html", {"sanctions": sanctions, "by_placing": by_placing})
    return None

"""One function moves an event from state to state, records the move and tells those concerned."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs.notices import notify
from federation.site.permissions import Can, can, those_who_can
from tournaments.events import permissions, queries
from tournaments.events.models import Event
from tournaments.events.signals import event_state_changed

State = Event.Sanction


class Wording(NamedTuple):
    """These words describe the move into one state."""

    action: str  # for the audit log
    news: str  # for those concerned


WORDINGS: dict[str, Wording] = {
    State.APPLIED: Wording(
        gettext_noop("Applied for an approval to hold"),
        gettext_noop("%(event)s awaits its approval to hold."),
    ),
    State.GRANTED: Wording(
        gettext_noop("Granted an approval to hold"),
        gettext_noop("%(event)s is approved to be held."),
    ),
    State.REFUSED: Wording(
        gettext_noop("Refused an approval to hold"),
        gettext_noop("The approval to hold %(event)s was refused: %(reason)s"),
    ),
    State.WITHDRAWN: Wording(
        gettext_noop("Withdrew an event's application"),
        gettext_noop("The application for %(event)s was withdrawn: %(reason)s"),
    ),
    State.CALLED_OFF: Wording(gettext_noop("Called off an event"), gettext_noop("%(event)s is called off: %(reason)s")),
    State.VOIDED: Wording(gettext_noop("Voided an event"), gettext_noop("%(event)s was voided: %(reason)s")),
}


def obstacle(event: Event, state: str) -> str:
    """It says why the event can't make this move now, if it can't."""
    if not event.can_move_to(state):
        return str(event.not_now())
    if state != State.VOIDED and queries.approved_report(event):
        return _("The event's report is approved, so its approval to hold stands.")
    return ""


def require_alive(event: Event) -> None:
    """An event that has ended takes no results, and its report goes no further."""
    if event.sanction == State.REFUSED:
        raise RefusalError(_("The event's approval to hold was refused, so its report can't be filed."))
    if event.sanction == State.VOIDED:
        raise RefusalError(_("The event is voided, so its report can't be filed."))
    if event.sanction in Event.ENDED:
        raise event.not_now()


def move(actor: User, event: Event, state: str, reason: str = "") -> None:
    """The caller has checked the permission, locked the event and read it afresh."""
    if why := obstacle(event, state):
        raise RefusalError(why)
    if state in Event.ENDED and not reason.strip():
        raise RefusalError(_("Give a reason."))
    before, event.sanction_reason = event.sanction, reason
    event.move_to(state)
    event.was_granted |= State.GRANTED in (before, state)
    audit.save(actor, WORDINGS[state].action, event, ["sanction", "asian_approved"], reason)
    if state != before:
        tell(actor, event)
        event_state_changed.send(Event, actor=actor, event=event)


def tell(actor: User, event: Event) -> None:
    """It says where the event now stands. Loading an archive by command mails nobody."""
    if event.sanction == State.APPLIED:
        people = [] if can(actor, Can.REVIEW_REPORTS) else list(those_who_can(Can.REVIEW_REPORTS))
    else:
        people = [] if actor.is_operator else [event.applicant, *permissions.concerned(event)]
    news = WORDINGS[event.sanction].news
    notify(set(people) - {actor}, news, event.desk_url, event=event.name, reason=event.sanction_reason)

"""The title officer decides, the public notice period (公示) runs, and the title is awarded."""

from collections.abc import Collection
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.permissions import representatives
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.states import move_all
from federation.jobs import services as jobs
from federation.register.models import Award
from federation.register.services import titles
from federation.site.permissions import Can, require
from titles.applications import permissions
from titles.applications.models import Application
from titles.applications.services import applications, placings
from titles.awards import services as awards
from titles.norms.permissions import refuse_interested
from titles.norms.queries import holds
from titles.norms.services.notices import tell

State = Application.State
NEED_A_REASON = (State.RETURNED, State.REFUSED)
# For each decision: the audit log's phrase, and the applicants' notice.
DECISIONS: dict[str, tuple[str, str]] = {
    State.APPROVED: (
        gettext_noop("Approved an application"),
        gettext_noop("%(player)s is awarded the title %(title)s."),
    ),
    State.ON_NOTICE: (
        gettext_noop("Put an application on public notice"),
        gettext_noop("The title %(title)s for %(player)s is on public notice until %(day)s."),
    ),
    State.RETURNED: (
        gettext_noop("Returned an application"),
        gettext_noop("The application of %(player)s for the title %(title)s was returned: %(reason)s"),
    ),
    State.REFUSED: (
        gettext_noop("Refused an application"),
        gettext_noop("The title %(title)s for %(player)s was refused: %(reason)s"),
    ),
}


@transaction.atomic
def decide(
    actor: User, application: Application, state: str, reason: str = "", seen: int | None = None, singly: bool = True
) -> None:
    """`seen` is the count of moves that the officer's page showed. One of several is not decided `singly`."""
    require(actor, Can.DECIDE_TITLES)
    action, message = DECISIONS[state]
    applications.begin_move(application, state, seen)
    permissions.refuse_interested_in(actor, application)
    if state in NEED_A_REASON:
        if not reason.strip():
            raise RefusalError(_("Give a reason."))
        if state == State.RETURNED and application.event_id:
            raise RefusalError(_("A title proposed for a placing has no applicant to return it to."))
    else:
        applications.require_checklist(application)
    if state == State.APPROVED:
        awards.check_award(actor, application, singly)
        _award(actor, application, reason)
    if not (actor.is_operator and application.notice_until):
        application.decided_by, application.reason = actor, reason
    application.save()
    audit.record(actor, action, application, reason)
    applications.tell_applicants(actor, application, message)
    if state == State.REFUSED and application.event:
        placings.propose(actor, application.event)  # the placing may still give a lower title


def _award(actor: User, application: Application, reason: str) -> None:
    # Out of the open states first, so that the award closes only the player's other applications.
    move_all(Application.objects.filter(pk=application.pk), State.WITHDRAWN)
    player, title = application.player, application.title
    application.award = titles.award_title(actor, player, title, timezone.localdate(), application.basis, reason)


def decide_batch(
    actor: User, chosen: Collection[tuple[Application, int]], state: str, reason: str
) -> list[tuple[Application, RefusalError | None]]:
    """Each is decided by itself, so one that can't be doesn't hold up the others."""
    outcomes: list[tuple[Application, RefusalError | None]] = []
    for application, seen in chosen:
        try:
            decide(actor, application, state, reason, seen, singly=len(chosen) == 1)
        except RefusalError as refusal:
            outcomes.append((application, refusal))
        else:
            outcomes.append((application, None))
    return outcomes


@jobs.schedule.register()
def award_after_notice() -> None:
    awards.award_after_notice(Application.objects.all(), partial(decide, state=State.APPROVED))


def follow_awards(actor: User, changed: Collection[Award]) -> None:
    """It runs inside the transaction that records or revokes titles, wherever that was done."""
    refuse_interested(
        actor, *(each.player for each in changed if each.revoked_on or each.basis != Award.Basis.REGISTER)
    )
    for award in (each for each in changed if each.revoked_on):
        award.reviews.filter(settled_on=None).update(settled_on=award.revoked_on)
        message = gettext_noop("The title %(title)s of %(player)s is revoked: %(reason)s")
        people, link = representatives(award.player), award.player.get_absolute_url()
        tell(people, message, link, award.player, award.title, reason=award.revocation_reason)
    holders = {each.player_id for each in changed if not each.revoked_on}
    for application in Application.objects.filter(player__in=holders, state__in=Application.OPEN):
        if holds(application.player, application.title):
            applications.lapse(actor, application, gettext_noop("Closed an application, as the title is now held"))

"""Title applications and promotions share this way from a proposal, through the public notice (公示), to the award."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.discipline.queries import ban_finding
from federation.jobs.steps import in_steps
from federation.site import services as site
from federation.site.permissions import operator, title_officers
from titles.awards.models import ON_NOTICE, Proposal
from titles.awards.queries import bans_on
from titles.norms.queries import rules_on
from titles.norms.services.notices import tell

P = TypeVar("P", bound=Proposal)


def move(proposal: Proposal, state: str) -> None:
    """A notice starts today, and stays on record only if it ends in the award. The caller holds `site.lock()`."""
    proposal.move_to(state)
    today = timezone.localdate()
    if state == ON_NOTICE:
        proposal.set_notice(today, today + timedelta(days=rules_on(today).notice_days))
    elif state != proposal.AWARDED:
        proposal.set_notice(None, None)


def check_award(actor: User, proposal: Proposal, singly: bool) -> None:
    """Every award of a proposal passes this gate. Only an officer who decides it `singly` can pass over a ban."""
    if proposal.notice_until and timezone.localdate() <= proposal.notice_until:
        raise RefusalError(_("The public notice runs until %s.") % proposal.notice_until.isoformat())
    if (actor.is_operator or not singly) and (ban := bans_on([proposal]).get(proposal)):
        message = _("The player is banned, or a ban covers the event. The title officer must decide it singly.")
        raise RefusalError(message, [ban_finding(ban)])


def ask_for_decision(proposal: Proposal) -> None:
    message = gettext_noop("The title %(title)s for %(player)s awaits a decision.")
    tell(title_officers(), message, proposal.get_absolute_url(), proposal.player, proposal.title)


def award_after_notice(proposals: QuerySet[P], award: Callable[[User, P], None]) -> None:
    """Each whose notice has ended is awarded, or else goes back to the officer."""
    ended = proposals.filter(state=ON_NOTICE, notice_until__lt=timezone.localdate())
    for key in in_steps(list(ended.values_list("pk", flat=True))):
        with transaction.atomic():
            site.lock()
            if proposal := ended.filter(pk=key).first():
                try:
                    with transaction.atomic():
                        award(operator(), proposal)
                except RefusalError as refusal:
                    _send_back(ended.get(pk=key), str(refusal))


def _send_back(proposal: Proposal, reason: str) -> None:
    move(proposal, proposal.UNDECIDED)
    proposal.save()
    audit.record(operator(), proposal.SENT_BACK, proposal, reason)
    ask_for_decision(proposal)

"""A title is never revoked automatically: when its evidence changes, it goes to the title officer."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.access import Can, require
from federation.errors import RefusalError
from federation.models import Award, User
from federation.services import audit, register, site
from titles import access
from titles.models import Doubt
from titles.services.telling import tell, title_officers
from tournaments.models import Event


def raise_doubt(actor: User, award: Award, event: Event) -> None:
    doubt, is_new = award.doubts.get_or_create(
        event=event, settled_on=None, defaults={"raised_on": timezone.localdate()}
    )
    if is_new:
        audit.record(actor, gettext_noop("Referred a title for review"), award, event=event.code)
        message = gettext_noop("The title %(title)s of %(player)s rested on a result in %(event)s that has changed.")
        link = reverse("settle_doubt", args=[doubt.pk])
        tell(title_officers(), message, link, award.player, award.title, event=event.name)


@transaction.atomic
def settle(actor: User, doubt: Doubt, revoke: bool, reason: str) -> None:
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    doubt.refresh_from_db()
    if doubt.settled_on:
        raise RefusalError(_("This has already been decided."))
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    access.refuse_interested(actor, doubt.award.player)
    doubt.settled_on = timezone.localdate()
    doubt.save()
    if revoke:
        register.revoke_title(actor, doubt.award, reason)
    else:
        audit.record(actor, gettext_noop("Let a title stand"), doubt.award, reason, event=doubt.event.code)

from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.discipline import signals
from federation.discipline.models import Penalty
from federation.discipline.queries import ban_finding, banned_players
from federation.jobs.notices import notify
from federation.register.models import Award, Player
from federation.register.services.players import require_not_erased
from federation.register.signals import award_changed
from federation.site import services as site
from federation.site.permissions import Can, require, those_who_can

FIELDS = ("kind", "first_day", "last_day", "grounds")


def events_reached(penalty: Penalty) -> list[signals.Mention]:
    """It returns the approved events that a ban reaches back over."""
    if not penalty.is_ban or penalty.cancelled_on:
        return []
    return [event for find in signals.events_under_ban.all() for event in find(penalty)]


def refuse_banned(*players: Player) -> None:
    """It is for a game that is played today."""
    today = timezone.localdate()
    bans = banned_players(today, today)
    for player in players:
        if ban := bans.get(player.pk):
            raise RefusalError(_("%s may not play.") % player.public_id, [ban_finding(ban)])


@transaction.atomic
def save_penalty(actor: User, penalty: Penalty, reason: str = "") -> Penalty:
    """It records one or, as after an appeal, changes it. No approved event and no published list changes."""
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    _check(penalty)
    action = gettext_noop("Changed a penalty") if penalty.pk else gettext_noop("Recorded a penalty")
    audit.save(actor, action, penalty, FIELDS, reason)
    if events := events_reached(penalty):
        notify(
            those_who_can(Can.REVIEW_REPORTS),
            gettext_noop("The ban of %(name)s reaches back over approved events: %(count)s."),
            penalty.desk_url,
            once_key=f"ban:{penalty.pk}:{len(events)}",
            name=penalty.person.name,
            count=len(events),
        )
    return penalty


def _check(penalty: Penalty) -> None:
    if not penalty.grounds.strip():
        raise RefusalError(_("Give a reason."))
    if penalty.last_day and not penalty.is_ban:
        raise RefusalError(_("A reprimand bars nothing, so it has no last day."))
    if penalty.last_day and penalty.last_day < penalty.first_day:
        raise RefusalError(_("A ban can't end before it begins."))
    standing = Penalty.objects.filter(player=penalty.player, arbiter=penalty.arbiter, cancelled_on=None)
    if penalty.pk and not standing.filter(pk=penalty.pk).exists():
        raise RefusalError(_("This penalty has been cancelled."))
    if standing.exclude(pk=penalty.pk).filter(**{name: getattr(penalty, name) for name in FIELDS}).exists():
        raise RefusalError(_("This penalty is already on record."))


@transaction.atomic
def cancel_penalty(actor: User, penalty: Penalty, reason: str) -> None:
    """It is for one that was overturned, or recorded by mistake."""
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    penalty.refresh_from_db()
    if penalty.cancelled_on:
        raise RefusalError(_("This penalty has been cancelled."))
    penalty.cancelled_on = timezone.localdate()
    audit.save(actor, gettext_noop("Cancelled a penalty"), penalty, ["cancelled_on"], reason)


@transaction.atomic
def withdraw_title(actor: User, award: Award, on: date, reason: str) -> None:
    """The title was held until the day before. Published lists, lifts and norms stay."""
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    award.refresh_from_db()
    if award.revoked_on or award.withdrawn_on:
        raise RefusalError(_("This title is no longer held."))
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    if not (award.awarded_on or on) <= on <= timezone.localdate():
        raise RefusalError(_("A title is withdrawn on a day between its award and today."))
    _set_withdrawal(actor, award, on, reason, gettext_noop("Withdrew a title"))


@transaction.atomic
def restore_title(actor: User, award: Award, reason: str) -> None:
    """It undoes a withdrawal."""
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    award.refresh_from_db()
    if award.revoked_on or not award.withdrawn_on:
        raise RefusalError(_("Nothing has changed."))
    if award.player.awards.filter(title=award.title, revoked_on=None, withdrawn_on=None).exists():
        names = {"player": award.player, "title": award.title}
        raise RefusalError(_("%(player)s already holds the title %(title)s.") % names)
    _set_withdrawal(actor, award, None, reason, gettext_noop("Undid a title's withdrawal"))


def _set_withdrawal(actor: User, award: Award, on: date | None, reason: str, action: str) -> None:
    # Where both of two merged records held the title, the alias has an award of it too.
    twins = Award.objects.filter(player__merged_into=award.player, title=award.title, withdrawn_on=award.withdrawn_on)
    award.withdrawn_on, award.withdrawal_reason = on, reason if on else ""
    twins.update(withdrawn_on=on, withdrawal_reason=award.withdrawal_reason)
    audit.save(actor, action, award, ["withdrawn_on"], reason)
    award_changed.send(Award, actor=actor, awards=[award])


@transaction.atomic
def set_status(actor: User, player: Player, status: str, since: date | None, reason: str) -> None:
    """It marks a player as retired, deceased or a guest, or with an empty status as active again."""
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    player = Player.objects.get(pk=player.pk).kept
    require_not_erased(player)
    since = since if status else None
    if since and since > timezone.localdate():
        raise RefusalError(_("This day is in the future."))
    if (player.status, player.status_since) == (status, since):
        raise RefusalError(_("Nothing has changed."))
    player.status, player.status_since = status, since
    audit.save(actor, gettext_noop("Changed a player's status"), player, ["status", "status_since"], reason)

"""What a verification did to the wrong player is taken back."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.models import Claim
from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.states import move_all
from federation.register.models import Player, SideEffect
from federation.register.services import side_effects
from federation.register.services.side_effects import Reversal
from federation.register.signals import record_users
from federation.site.permissions import operator
from ratings.ladder.models import Member, Ticket
from ratings.ladder.queries import games_of
from ratings.pools.services import rating
from tournaments.competitions.models import Entry, SignupRequest, WaitingEntry
from tournaments.competitions.queries import sections_to_come
from tournaments.competitions.services import entries
from tournaments.competitions.services.competitions import runs
from tournaments.events.models import Event


@record_users.register()
def has_account_or_entry(player: Player, cause: Model) -> bool:
    entered = Entry.objects.filter(player=player, section__in=sections_to_come())
    entered = entered.exclude(section__event=cause) if isinstance(cause, Event) else entered
    return entered.exists() or player.claims.filter(state=Claim.State.CONFIRMED).exists()


def take_back(actor: User, certificate: SignupRequest, player: Player, reason: str) -> list[Reversal]:
    """The account loses the player, and the player loses what the account's sign-ups and entries brought."""
    user = certificate.user
    move_all(user.claims.filter(player=player), Claim.State.ENDED, reason=reason)
    WaitingEntry.objects.filter(account=user, player__in=[player, *player.aliases.all()]).delete()
    withdrawals = [*_withdraw_entries(user, player), *_leave_ladder(user, player)]
    causes = [*SignupRequest.objects.filter(user=user), *user.claims.all()]
    effects = list(side_effects.caused_by(*causes).filter(player=player))
    shown = list(side_effects.preview(effects, certificate))
    restored = side_effects.take_back(actor, effects, certificate, reason)
    if any(each.kind == SideEffect.Kind.BIRTH_DATE for each in restored):
        rating.follow_new_starts([player.pk])
    return [*shown, *withdrawals]


def _withdraw_entries(user: User, player: Player) -> Iterator[Reversal]:
    """It leaves those that a coach or an organiser made, who meant this player."""
    made = AuditEntry.objects.filter(subject_type=Entry._meta.label_lower, actor=user, action="Entered a section")
    own = Entry.objects.filter(pk__in=made.values("subject_id"), player__in=[player, *player.aliases.all()])
    for entry in own.filter(section__in=sections_to_come()):
        if runs(user, entry.competition):
            continue
        name = entry.section.event.name
        try:
            with transaction.atomic():
                entries.withdraw(
                    operator(),
                    entry,
                    gettext_noop("The verification was undone, so your entry for %(event)s is withdrawn."),
                )
            words = _("The entry for %s is withdrawn.")
        except RefusalError:
            words = _("The entry for %s stays, as play has begun. Tell its organiser.")
        yield Reversal(player, words % name, "", "", True)


def _leave_ladder(user: User, player: Player) -> Iterator[Reversal]:
    Ticket.objects.filter(member=player.pk, game=None, room__is_site=False).delete()
    chose = audit.history(player).filter(actor=user, action="Chose a start on the ladder")
    if not (chose.exists() and Member.objects.filter(pk=player.pk).exists()):
        return
    if games_of(player.pk).exists():
        words = _("The ladder games that this account played stay. Have their organiser void them.")
    else:
        Ticket.objects.filter(member=player.pk).delete()
        Member.objects.filter(pk=player.pk).delete()
        words = _("The start that this account chose on the ladder is taken back.")
    yield Reversal(player, words, "", "", True)

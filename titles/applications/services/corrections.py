"""Voiding an event, or merging two players, reaches their norms and applications."""

from collections.abc import Iterator, Set

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Player
from titles.applications.models import Application, TitleReview
from titles.applications.services import placings, reviews
from titles.norms.models import Attempt, Norm
from titles.norms.queries import standing_norms
from tournaments.corrections.models import Merge
from tournaments.corrections.services.merging import move
from tournaments.events.holdings import Holding, holding_sources
from tournaments.events.models import Event


@holding_sources.register()
def holdings(event: Event | None, players: Set[int]) -> Iterator[Holding]:
    """A change can open or close a proposal or a review elsewhere, so all the open ones are given."""

    def holding(kind: str, player: Player, title: str, source: Event | None) -> Holding:
        return Holding(kind, player.public_id, player.name, title, str(source))

    for norm in standing_norms().filter(Q(event=event) if event else Q(player__in=players)):
        yield holding("norm", norm.player, norm.title.code, norm.event)
    proposals = Application.objects.filter(state__in=Application.OPEN, event__isnull=False)
    for proposal in proposals.select_related("player", "title", "event"):
        yield holding("proposal", proposal.player, proposal.title.code, proposal.event)
    for review in TitleReview.objects.filter(settled_on=None).select_related("award__player", "award__title", "event"):
        yield holding("doubt", review.award.player, review.award.title.code, review.event)


def follow_merge(actor: User, duplicate: Player, kept: Player, merged: bool) -> None:
    record = Merge.objects.get(duplicate=duplicate, undone_at=None)
    if merged:
        _join(record)
    else:
        _part(actor, record)


def _twin(model: type[Attempt | Norm | Application], player: Player, field: str, **filters: object) -> Exists:
    """It says whether that player has a row for the same title and the same `field`."""
    return Exists(model.objects.filter(player=player, title=OuterRef("title"), **{field: OuterRef(field)}, **filters))


def _join(record: Merge) -> None:
    """Both can have rows for one event, where a correction replaced one by the other. The kept record's remain."""
    duplicate, kept = record.duplicate, record.kept
    in_hand = Application.objects.filter(event=None, state__in=Application.OPEN)
    if in_hand.filter(player=duplicate, title__in=in_hand.filter(player=kept).values("title")).exists():
        raise RefusalError(_("Both records have an application for one title in hand. Have one withdrawn first."))
    if norm := duplicate.norms.filter(_twin(Norm, kept, "event"), lost_on=None).first():
        raise RefusalError(
            _("A correction gave the norm from %(event)s to the record %(id)s. Keep that one.")
            % {"event": norm.event, "id": duplicate.public_id}
        )
    move(record, duplicate.attempts.exclude(_twin(Attempt, kept, "calculation")))
    move(record, duplicate.norms.exclude(_twin(Norm, kept, "event")))
    move(record, duplicate.applications.exclude(_twin(Application, kept, "event", lapsed=False)))


def _part(actor: User, record: Merge) -> None:
    """What was moved is back already. What has arisen from the duplicate's events since goes with them."""
    duplicate, kept = record.duplicate, record.kept
    events = record.events.filter(reports__state="approved", reports__entrants__player=duplicate)
    kept.attempts.filter(~_twin(Attempt, duplicate, "calculation"), calculation__event__in=events).update(
        player=duplicate
    )
    kept.norms.filter(~_twin(Norm, duplicate, "event"), event__in=events).update(player=duplicate)
    for application in Application.objects.filter(player__in=[duplicate, kept], event=None):
        if award := application.award:
            for norm in application.norms.exclude(player=award.player) if award.revoked_on is None else ():
                reviews.open_review(actor, award, norm.event)
        elif application.state in Application.OPEN:
            application.norms.remove(*application.norms.exclude(player=application.player))
    for event in events:
        placings.recheck(actor, event)

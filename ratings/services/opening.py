"""The opening list: the last one that was worked out elsewhere."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.access import Can, require
from federation.errors import RefusalError
from federation.extensions import OpeningRow
from federation.models import Player, User
from federation.models.register import OpeningAmendment
from federation.periods import Period
from federation.progress import no_progress
from federation.queries import rulebook_for
from federation.services import audit, site
from ratings import queries
from ratings.digests import digest
from ratings.engine.listing import list_rows
from ratings.engine.period import idle_periods
from ratings.engine.records import Outcome, Standing
from ratings.inputs import Sources
from ratings.models import Revision
from ratings.revising import revision_listeners
from ratings.services import publishing, storage
from ratings.working import Content, frozen_identities, registered_identities


def load_opening_list(actor: User, period: Period, rows: Sequence[OpeningRow]) -> None:
    """A second file for the same list adds to it or corrects it, as a new revision."""
    require(actor, Can.CLOSE_PERIODS)
    earlier = queries.current_revisions().first()
    if earlier and earlier.period != period:
        raise RefusalError(_("The opening list is %s. Later lists are worked out from reports.") % earlier.list_name)
    if period.takes_effect > timezone.localdate():
        raise RefusalError(_("The list %s has not taken effect yet. Load the one in force.") % period)

    sources = Sources(period, period)
    amended = sources.amended(earlier) if earlier else {}
    people = frozen_identities(earlier) if earlier else {}
    people |= registered_identities({*(amended.keys() - people.keys()), *(row.player for row in rows)}, period)
    standings = queries.standings(earlier) | amended if earlier else {}
    standings |= {row.player: _standing(row, period) for row in rows}
    standings = {player: standing for player, standing in standings.items() if standing.peak is not None}
    rulebook = rulebook_for(period)
    listed = list_rows({}, Outcome(standings, []), {player: people[player] for player in standings}, rulebook.rules)
    content = Content(listed, [])
    if earlier and earlier.content_digest == content.digest():
        return
    pins = sources.opening_pins
    Revision.objects.filter(list_name=period.name, state__in=queries.PENDING).update(state=Revision.State.DISCARDED)
    revision = Revision.objects.create(
        list_name=period.name,
        rulebook=rulebook,
        inputs=pins,
        input_digest=digest(pins),
        content_digest=content.digest(),
    )
    storage.write(revision, content, no_progress)
    if earlier:
        for listener in revision_listeners.all():
            listener(earlier, revision, content.rows, None)
    revision.signed_by, revision.signed_at = actor, timezone.now()
    publishing.publish(actor, revision)


def _standing(row: OpeningRow, period: Period) -> Standing:
    if row.rating is None:
        return Standing(peak=row.peak)
    events, games = (None, None) if row.events is None and row.games is None else (row.events or 0, row.games or 0)
    return Standing(row.rating, row.peak or row.rating, events, games, idle_periods(row.last_played, period))


def opening_standing(player: Player) -> Standing:
    """With the amendments that no revision shows yet."""
    imported = queries.current_revisions().first()
    if imported is None:
        return Standing()
    standings = queries.standings(imported, [player.pk]) | Sources(imported.period, imported.period).amended(imported)
    return standings.get(player.pk, Standing())


@transaction.atomic
def amend_opening(actor: User, player: Player, standing: Standing, reason: str) -> None:
    """No published list changes until the opening list is closed again."""
    require(actor, Can.CLOSE_PERIODS)
    site.lock()
    if not queries.current_revisions().exists():
        raise RefusalError(_("There is no opening list yet. Import the players with their ratings first."))
    before = opening_standing(player)
    if before == standing:
        raise RefusalError(_("Nothing has changed."))
    OpeningAmendment.objects.create(player=player, **standing._asdict())
    changed = {
        name: [old, new] for name, old, new in zip(Standing._fields, before, standing, strict=True) if old != new
    }
    audit.record(actor, gettext_noop("Corrected the opening list"), player, reason, **changed)

"""The opening list: the last one that was worked out elsewhere."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from federation.access import Can, require
from federation.errors import RefusalError
from federation.extensions import OpeningRow
from federation.models import User
from federation.periods import Period
from federation.queries import rulebook_for
from ratings import queries
from ratings.digests import digest
from ratings.engine.listing import list_rows
from ratings.engine.period import idle_periods
from ratings.engine.records import Outcome, Standing
from ratings.inputs import Content, frozen_identities, registered_identities
from ratings.models import Revision
from ratings.services import publishing, storage


def load_opening_list(actor: User, period: Period, rows: Sequence[OpeningRow]) -> None:
    """A second file for the same list adds to it or corrects it, as a new revision."""
    require(actor, Can.CLOSE_PERIODS)
    earlier = queries.current_revisions().first()
    if earlier and earlier.period != period:
        raise RefusalError(_("The opening list is %s. Later lists are worked out from reports.") % earlier.list_name)
    if period.takes_effect > timezone.localdate():
        raise RefusalError(_("The list %s has not taken effect yet. Load the one in force.") % period)

    people = frozen_identities(earlier) if earlier else {}
    people |= registered_identities({row.player for row in rows}, period)
    standings = queries.standings(earlier) if earlier else {}
    standings |= {row.player: _standing(row, period) for row in rows}
    standings = {player: standing for player, standing in standings.items() if standing.peak is not None}
    rulebook = rulebook_for(period)
    listed = list_rows({}, Outcome(standings, []), {player: people[player] for player in standings}, rulebook.rules)
    content = Content(listed, [])
    if earlier and earlier.content_digest == content.digest():
        return
    revision = Revision.objects.create(
        list_name=period.name, rulebook=rulebook, input_digest=digest({}), content_digest=content.digest()
    )
    storage.write(revision, content, lambda _percent: None)
    revision.signed_by, revision.signed_at = actor, timezone.now()
    publishing.publish(actor, revision)


def _standing(row: OpeningRow, period: Period) -> Standing:
    if row.rating is None:
        return Standing(peak=row.peak)
    events, games = (None, None) if row.events is None and row.games is None else (row.events or 0, row.games or 0)
    return Standing(row.rating, row.peak or row.rating, events, games, idle_periods(row.last_played, period))

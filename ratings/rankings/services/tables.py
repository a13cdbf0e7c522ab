from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Sex, Unit
from federation.site import services as site
from federation.site.dated_tables.services import add_version
from federation.site.permissions import Can, require
from ratings.rankings.models import RULES_JSON, Edition, PointsTable, Ranking
from ratings.rankings.queries import rankings
from ratings.rankings.queries.differences import Effect, effect_of
from ratings.rankings.rules.results import Rules

NAMES = ("name_zh", "name_en")


@transaction.atomic
def save_ranking(actor: User, ranking: Ranking, like: Ranking | None = None) -> None:
    """A new ranking is private, and starts with a copy of the table that `like` has today."""
    require(actor, Can.EDIT_RULEBOOK)
    site.lock()
    if Ranking.objects.filter(code__iexact=ranking.code).exclude(pk=ranking.pk).exists():
        raise RefusalError(_("Another ranking has this code."))
    is_new = ranking.pk is None
    ranking.is_public = Ranking.objects.filter(pk=ranking.pk, is_public=True).exists()
    audit.save(actor, gettext_noop("Added a ranking") if is_new else gettext_noop("Renamed a ranking"), ranking, NAMES)
    if is_new:
        model = rankings.table_on(like or Ranking.objects.earliest("pk"), timezone.localdate())
        ranking.tables.create(
            number=1, data=model.data, host=model.host, is_invented=model.is_invented, created_by=actor
        )


@transaction.atomic
def add_table(
    actor: User, ranking: Ranking, rules: Rules, host: Unit | None, valid_from: date | None, reason: str
) -> PointsTable:
    require(actor, Can.EDIT_RULEBOOK)
    site.lock()
    latest = ranking.tables.latest("number")
    invented = ranking.tables.filter(is_invented=True).last()
    table = PointsTable(
        ranking=ranking,
        number=latest.number + 1,
        valid_from=valid_from,
        data=RULES_JSON.dump_python(rules, mode="json"),
        host=host,
        is_invented=bool(invented and rules.points.items() <= invented.rules.points.items()),
        reason=reason,
        created_by=actor,
    )
    add_version(table)
    audit.record(actor, gettext_noop("Gave a ranking a new table"), ranking, reason, number=table.number)
    Edition.objects.filter(ranking=ranking, is_current=True).update(checked_on=None)
    return table


def preview_table(
    actor: User, ranking: Ranking, rules: Rules, host: Unit | None, valid_from: date | None, day: date
) -> Effect:
    """It returns what `add_table` would do to the ranking of that day."""
    with transaction.atomic():
        add_table(actor, ranking, rules, host, valid_from, "")
        proposed = rankings.table_on(ranking, day)
        transaction.set_rollback(True)
    tables = (rankings.table_on(ranking, day), proposed)
    return effect_of(*({sex: rankings.rows_on(table, day, sex) for sex in Sex.values} for table in tables))


@transaction.atomic
def set_public(actor: User, ranking: Ranking, is_public: bool, seen: int) -> None:
    """`seen` is the number of the latest table that the officer was shown."""
    require(actor, Can.EDIT_RULEBOOK)
    site.lock()
    ranking.refresh_from_db()
    if is_public and ranking.tables.latest("number").number != seen:
        raise RefusalError(_("Someone has changed the table meanwhile. Check it, and confirm again."))
    ranking.is_public = is_public
    action = gettext_noop("Confirmed a ranking") if is_public else gettext_noop("Made a ranking private")
    audit.save(actor, action, ranking, ["is_public"])

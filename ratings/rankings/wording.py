from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.rankings.models import PointsTable
from ratings.rankings.rules.results import Tie

SEXES = {"M": gettext_lazy("Men"), "F": gettext_lazy("Women")}
TIES = {
    Tie.BEST.value: gettext_lazy("the best single result"),
    Tie.EVENTS.value: gettext_lazy("more events with points"),
    Tie.FEWER_EVENTS.value: gettext_lazy("fewer events with points"),
}


def rules_in_words(table: PointsTable) -> Iterator[str]:
    rules = table.rules
    counted = _("A player's best %(best)s results count, from the events that ended in the last %(days)s days.")
    yield counted % {"best": rules.best, "days": rules.window_days}
    if any(table.ages):
        yield _("Ages, as reached in the calendar year: %s.") % str(table.ages)
    if table.host:
        yield _("Only events hosted by %s count.") % table.host
    if rules.ties:
        order = _(", then ").join(str(TIES[tie]) for tie in rules.ties)
        yield _("Equal points go by %s. Those still equal share a rank.") % order
    else:
        yield _("Equal points share a rank.")

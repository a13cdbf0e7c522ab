from collections.abc import Iterator

from django.utils.translation import gettext as _

from ratings.national.engine.records import System
from ratings.national.signals import Fault, verifiers
from ratings.pools.queries.players import survivors
from titles.grades import queries as grades
from titles.grades.models import Promotion, PromotionTable
from titles.rules import promotions as rules
from tournaments.events.models import Event
from tournaments.events.queries import approved_report
from tournaments.reports.models import Entrant


@verifiers.register()
def promotions() -> Iterator[Fault]:
    levels, tables = grades.levels(), [each.table for each in PromotionTable.objects.all()]
    earned = Promotion.objects.filter(is_earned=True).select_related("title", "held", "award")
    for event in Event.objects.filter(pk__in=earned.values("event")).select_related("grades_up_to"):
        scores, ceiling = _scores(event), event.grades_up_to
        for each in earned.filter(event=event):
            score, held = scores.get(each.player_id), each.held.code if each.held else ""
            # By the grade that was held, and a table that there was, when it was worked out.
            found = (rules.promotion(each.score, held, ceiling.code, table, levels) for table in tables if ceiling)
            follows = (each.percent_needed, each.title.code) in {(own[0].percent, own[1]) for own in found if own}
            if score != each.score or not follows or (each.award and each.award.title_id != each.title_id):
                yield Fault(event.code, _("its promotions are not what its results give"))


def _scores(event: Event) -> dict[int, rules.Score]:
    """It goes by player."""
    if (report := approved_report(event)) is None:
        return {}
    numbers = dict(Entrant.of_every_pool.filter(report=report).values_list("player", "no"))
    scores = rules.scores(report.draft, System(event.system))
    return {now: scores[numbers[was]] for was, now in survivors(numbers).items()}

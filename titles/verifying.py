"""Whether norms and promotions are still what their events gave."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from ratings.digests import digest
from ratings.engine.records import System
from ratings.extensions import Fault, verifiers
from ratings.pools.people import survivors
from titles.grades import queries as grades
from titles.models import Attempt, Norm, Promotion, PromotionTable, Reckoning
from titles.rules import promotions as rules
from tournaments.corrections.verifying import seals
from tournaments.models import Entrant, Event
from tournaments.queries import approved_report

RECKONING = "reckoning"


def digest_of(reckoning: Any) -> str:
    """Stored seals are checked by it, and a migration calls it: never change it."""
    announced = reckoning.announcement and reckoning.announcement.standards_data
    attempts = list(reckoning.attempts.order_by("pk").values_list("title", "data"))
    return digest([reckoning.report_id, reckoning.played_data, announced, attempts])


def seal_reckoning(reckoning: Reckoning) -> None:
    seals.put(RECKONING, reckoning.pk, digest_of(reckoning))


@verifiers.register()
def norms() -> Iterator[Fault]:
    """A measure rests on the ratings and titles of its day, so it is sealed. The norms follow from the measures."""
    sealed, altered, earned = seals.stored(RECKONING), set(), set()
    for reckoning in Reckoning.objects.select_related("event", "announcement").iterator(100):
        if sealed.get(reckoning.pk) != digest_of(reckoning):
            altered.add(reckoning.event.code)
        elif reckoning.is_current:
            attempts = Attempt.objects.filter(reckoning=reckoning)
            code = reckoning.event.code
            earned |= {(code, each.pk, each.player_id, each.title_id) for each in attempts if each.measure.is_norm}
    held = set(Norm.objects.filter(lost_on=None).values_list("event__code", "attempt", "player", "title"))
    for code in altered | {code for code, *_norm in held ^ earned}:
        yield Fault(code, _("its norms have been altered"))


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
    """By player."""
    if (report := approved_report(event)) is None:
        return {}
    numbers = dict(Entrant.of_every_pool.filter(report=report).values_list("player", "no"))
    scores = rules.scores(report.draft, System(event.system))
    return {now: scores[numbers[was]] for was, now in survivors(numbers).items()}

"""Whether norms and promotions are still what their events gave."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from ratings.national.closing.digests import digest
from ratings.national.signals import Fault, verifiers
from titles.norms.models import Attempt, Norm, Reckoning
from tournaments.corrections.verifying import seals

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

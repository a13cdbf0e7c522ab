"""Norms and promotions must still be what their events gave."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from ratings.national.closing.digests import digest
from ratings.national.signals import Fault, verifiers
from titles.norms.models import Attempt, Norm, NormCalculation
from tournaments.corrections.integrity import checksums

CHECKSUM_KIND = "reckoning"


def digest_of(calculation: Any) -> str:
    """Stored checksums are checked by it, and a migration calls it: never change it."""
    announced = calculation.announcement and calculation.announcement.standards_data
    attempts = list(calculation.attempts.order_by("pk").values_list("title", "data"))
    return digest([calculation.report_id, calculation.played_data, announced, attempts])


def store_checksum(calculation: NormCalculation) -> None:
    checksums.put(CHECKSUM_KIND, calculation.pk, digest_of(calculation))


@verifiers.register()
def norms() -> Iterator[Fault]:
    """A measure rests on the ratings and titles of its day, so it is hashed. The norms follow from the measures."""
    stored_checksums, altered, earned = checksums.stored(CHECKSUM_KIND), set(), set()
    for calculation in NormCalculation.objects.select_related("event", "announcement").iterator(100):
        if stored_checksums.get(calculation.pk) != digest_of(calculation):
            altered.add(calculation.event.code)
        elif calculation.is_current:
            attempts = Attempt.objects.filter(calculation=calculation)
            code = calculation.event.code
            earned |= {(code, each.pk, each.player_id, each.title_id) for each in attempts if each.measure.is_norm}
    held = set(Norm.objects.filter(lost_on=None).values_list("event__code", "attempt", "player", "title"))
    for code in altered | {code for code, *_norm in held ^ earned}:
        yield Fault(code, _("its norms have been altered"))

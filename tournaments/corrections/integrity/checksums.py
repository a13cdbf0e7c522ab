from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from federation.core.models import User
from federation.register.models import Player
from ratings.national.models import Result
from tournaments.corrections.integrity import digests
from tournaments.corrections.models import Checksum, Comparison
from tournaments.events.models import Report
from tournaments.reports.models import Entrant

REPORT, RESULT, NOTICE = "report", "result", "notice"
FIELDS = ("kind", "key", "digest")


def put(kind: str, key: int, digest: str) -> None:
    put_all(kind, [(key, digest)])


def put_all(kind: str, digests_by_key: Iterable[tuple[int, str]]) -> None:
    Checksum.objects.bulk_create(
        [Checksum(kind=kind, key=key, digest=digest) for key, digest in digests_by_key],
        update_conflicts=True,
        update_fields=["digest"],
        unique_fields=["kind", "key"],
    )


def stored(kind: str) -> dict[int, str]:
    return dict(Checksum.objects.filter(kind=kind).values_list("key", "digest"))


def of(record: Report | Comparison) -> tuple[str, int, str]:
    """It returns the kind, the key and today's digest. A notice goes by its revision, so that one that is gone is
    missed."""
    if isinstance(record, Report):
        return (
            REPORT,
            record.pk,
            digests.of_report(record, Entrant.of_every_pool.filter(report=record)),
        )
    return NOTICE, record.after_id or 0, digests.of_notice(record)


def follow_approval(actor: User, report: Report) -> None:
    put(*of(report))
    if report.result:
        put(RESULT, report.result.pk, report.result.digest)


def follow_merge(actor: User, duplicate: Player, kept: Player, merged: bool) -> None:
    """A merge issues their results again."""
    results = Result.objects.filter(is_current=True, participations__player__in=[duplicate, kept])
    for key, digest in results.exclude(pk__in=Checksum.objects.filter(kind=RESULT).values("key")).values_list(
        "pk", "digest"
    ):
        put(RESULT, key, digest)


@contextmanager
def renewed(records: Iterable[Report | Comparison]) -> Iterator[None]:
    """It runs around an erasure. A checksum that was already broken stays so."""
    intact = [each for each in records if Checksum.objects.filter(**dict(zip(FIELDS, of(each), strict=True))).exists()]
    yield
    for each in intact:
        each.refresh_from_db()
        put(*of(each))

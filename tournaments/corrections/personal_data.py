from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from federation.privacy.person import STAND_IN, Person
from federation.privacy.registry import PersonalData
from federation.privacy.search import forget_history
from federation.privacy.sheets import DataSheet, data_sheet
from tournaments.corrections.integrity import checksums
from tournaments.corrections.models import (
    Checksum,
    Comparison,
    Complaint,
    Correction,
    Duplicate,
    Merge,
    Move,
    Reply,
    Verification,
)
from tournaments.events.models import Report
from tournaments.reports.models import Entrant


def holdings(person: Person) -> Iterator[DataSheet]:
    """It leaves out the contact details, which may be someone else's."""
    complaints = Complaint.objects.filter(player__in=person.players)
    yield data_sheet(
        _("Reported mistakes"), complaints, {"created_at": _("Date"), "text": _("Details"), "state": _("State")}
    )


def _moves(person: Person) -> QuerySet[Move]:
    # In a preview, a newcomer has a key that was rolled back, and may have become anyone's.
    return Move.objects.filter(player__in=person.players, public_id__in=person.ids)


def erase(person: Person) -> None:
    _moves(person).update(name=STAND_IN)
    if not person.namesakes:
        previews = Comparison.objects.filter(after=None)
        Move.objects.filter(comparison__in=previews, name__in=person.names).update(name=STAND_IN)
    complaints = Complaint.objects.filter(player__in=person.players)
    forget_history(complaints)
    complaints.update(text=STAND_IN, contact="")
    Duplicate.objects.filter(Q(first__in=person.players) | Q(second__in=person.players)).delete()


@contextmanager
def renew_checksums(person: Person) -> Iterator[None]:
    played = Report.objects.filter(pk__in=Entrant.of_every_pool.filter(player__in=person.players).values("report"))
    notices = Comparison.objects.filter(after__isnull=False)
    naming = Report.objects.exclude(reviewed_at=None).filter(pk__in=person.likely_keys(Report, "content"))
    reports = {*played, *naming}
    moved = notices.filter(pk__in=_moves(person).values("comparison"))
    with checksums.renewed([*reports, *{*moved, *person.mentions.likely_rows(notices, "causes")}]):
        yield


PERSONAL_DATA = PersonalData(
    models=(Comparison, Complaint, Correction, Duplicate, Merge, Move, Reply, Checksum, Verification),
    not_searched={Move: ["public_id", "name", "unit"]},
    holdings=holdings,
    erase=erase,
    renew_checksums=renew_checksums,
)

"""In the rankings, only a notice's text may hold a name."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from federation.privacy.person import Person
from federation.privacy.registry import PersonalData
from federation.privacy.sheets import DataSheet, data_sheet
from ratings.rankings.models import Edition, Finish, PointsTable, RankedEvent, Ranking


def holdings(person: Person) -> Iterator[DataSheet]:
    finishes = Finish.objects.filter(player__in=person.players).select_related("event").order_by("last_day")
    columns = {
        "event.name": _("Event"),
        "last_day": _("Last day"),
        "event.level": _("Ranking level"),
        "rank": _("Rank"),
    }
    yield data_sheet(_("Placings for the rankings"), finishes, columns)


@contextmanager
def renew_checksums(person: Person) -> Iterator[None]:
    named = {
        each for field in ("notice", "reason") for each in person.mentions.likely_rows(Edition.objects.all(), field)
    }
    intact = [edition for edition in named if edition.checksum == edition.content_checksum()]
    yield
    for edition in intact:
        edition.refresh_from_db()
        Edition.objects.filter(pk=edition.pk).update(checksum=edition.content_checksum())


PERSONAL_DATA = PersonalData(
    models=(Edition, Finish, RankedEvent, Ranking, PointsTable),
    not_searched={RankedEvent: ["players", "ranks"], PointsTable: ["data"]},
    holdings=holdings,
    renew_checksums=renew_checksums,
)

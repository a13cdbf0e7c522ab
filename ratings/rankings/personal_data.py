"""A person in the rankings, where only a notice's text may hold a name."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from federation.privacy.holdings import Holding, holding
from federation.privacy.person import Person
from federation.privacy.registry import PersonalData
from ratings.rankings.models import Edition, Finish, RankedEvent, Ranking, Table


def holdings(person: Person) -> Iterator[Holding]:
    finishes = Finish.objects.filter(player__in=person.players).select_related("event").order_by("last_day")
    columns = {
        "event.name": _("Event"),
        "last_day": _("Last day"),
        "event.level": _("Ranking level"),
        "rank": _("Rank"),
    }
    yield holding(_("Placings for the rankings"), finishes, columns)


@contextmanager
def sealing_again(person: Person) -> Iterator[None]:
    named = {
        each for field in ("notice", "reason") for each in person.mentions.likely_rows(Edition.objects.all(), field)
    }
    intact = [edition for edition in named if edition.seal == edition.content_seal()]
    yield
    for edition in intact:
        edition.refresh_from_db()
        Edition.objects.filter(pk=edition.pk).update(seal=edition.content_seal())


PERSONAL_DATA = PersonalData(
    models=(Edition, Finish, RankedEvent, Ranking, Table),
    not_searched={RankedEvent: ["players", "ranks"], Table: ["data"]},
    holdings=holdings,
    sealing_again=sealing_again,
)

"""The open ratings hold keys and figures only."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from federation.privacy.person import Person
from federation.privacy.registry import PersonalData
from federation.privacy.sheets import DataSheet, data_sheet
from ratings.pools.models import PoolEvent, Profile, Rating, Step


def holdings(person: Person) -> Iterator[DataSheet]:
    ratings = Rating.objects.filter(player__in=person.players)
    yield data_sheet(_("Open ratings"), ratings, {"pool": _("Kind"), "rating": _("Rating"), "peak": _("Peak")})
    steps = Step.objects.filter(player__in=person.players).select_related("event__result").order_by("order")
    columns = {"event.result.name": _("Event"), "event.result.last_day": _("Last day"), "games": _("Games")}
    yield data_sheet(_("Open rating changes"), steps, columns | {"change": _("Change"), "after": _("Rating")})


PERSONAL_DATA = PersonalData(
    models=(PoolEvent, Profile, Rating, Step),
    not_searched={PoolEvent: ["order"], Step: ["order"]},
    holdings=holdings,
)

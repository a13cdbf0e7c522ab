"""A person in the open ratings, which hold keys and figures only. See `federation.privacy.parts`."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from federation.privacy.parts import Holding, holding
from federation.privacy.person import Person
from ratings.pools.models import PoolEvent, Rating, Step

NOT_SEARCHED = (PoolEvent, Step)


def holdings(person: Person) -> Iterator[Holding]:
    ratings = Rating.objects.filter(player__in=person.players)
    yield holding(_("Open ratings"), ratings, {"pool": _("Kind"), "rating": _("Rating"), "peak": _("Peak")})
    steps = Step.objects.filter(player__in=person.players).select_related("event__result").order_by("order")
    columns = {"event.result.name": _("Event"), "event.result.last_day": _("Last day"), "games": _("Games")}
    yield holding(_("Open rating changes"), steps, columns | {"change": _("Change"), "after": _("Rating")})

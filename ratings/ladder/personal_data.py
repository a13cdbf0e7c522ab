"""The ladder holds keys and figures only."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from federation.privacy.person import Person
from federation.privacy.registry import PersonalData
from federation.privacy.sheets import DataSheet, data_sheet
from ratings.ladder.models import Game, Member, Room, Ticket


def holdings(person: Person) -> Iterator[DataSheet]:
    """An opponent may be a hidden child, so none is named."""
    for side, title in (("red", _("Ladder games as Red")), ("black", _("Ladder games as Black"))):
        games = Game.objects.filter(order__isnull=False, **{f"{side}__in": person.players}).select_related("room")
        columns = {"started_at": _("Date"), "room.name": _("Name of the room")}
        figures = {f"{side}_before": _("Rating before"), f"{side}_after": _("Rating after")}
        yield data_sheet(title, games.order_by("order"), columns | figures)


PERSONAL_DATA = PersonalData(
    models=(Game, Member, Room, Ticket),
    named_things=(Room,),
    holdings=holdings,
)

from collections.abc import Iterable
from datetime import date

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.register.models import Award
from federation.register.queries.titles import all_grades, all_titles
from titles.grades.models import Promotion, PromotionTable
from tournaments.competitions.models import Competition
from tournaments.events.models import Event

State = Promotion.State


def levels() -> dict[str, int]:
    return {title.code: title.level for title in all_titles()}


def table_on(day: date) -> PromotionTable:
    return PromotionTable.in_force(day)


def event_with_code(code: str) -> Event:
    if (event := Event.objects.filter(code=code).first()) is None:
        raise RefusalError(_("No event has the code %s.") % code)
    return event


def competition_of(event: Event) -> Competition | None:
    return Competition.objects.filter(sections__event=event).first()


def sections_with(event: Event) -> list[Event]:
    """It returns the events of all its sections, or just itself."""
    competition = competition_of(event)
    return [section.event for section in competition.sections.select_related("event")] if competition else [event]


def promotions_in(events: Iterable[Event]) -> QuerySet[Promotion]:
    found = Promotion.objects.filter(event__in=list(events)).exclude(state=State.LAPSED)
    return found.select_related("event", "player__unit", "title", "held", "uncapped", "award").order_by(
        "event_id", "pk"
    )


def standing_promotions(event: Event) -> list[Promotion]:
    """It returns those proposed or awarded. Of a player who has both after a correction, the higher."""
    live = promotions_in([event]).filter(Q(state__in=Promotion.OPEN) | Q(state=State.AWARDED, award__revoked_on=None))
    return list({each.player_id: each for each in live.order_by("title__level")}.values())


def grades_awarded_in(events: list[Event]) -> list[tuple[Event, Award]]:
    """It goes by promotion or by placing, event by event."""
    standing = Award.objects.filter(revoked_on=None, withdrawn_on=None, title__in=all_grades())
    standing = standing.select_related("player__unit", "player__club", "title")
    found = []
    for event in events:
        own = standing.filter(Q(promotions__event=event) | Q(applications__event=event)).order_by("title__level")
        found += [(event, award) for award in {award.player_id: award for award in own}.values()]
    return found

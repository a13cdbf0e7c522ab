from typing import Any

from django import template
from django.db.models import Exists

from tournaments.competitions import kinds
from tournaments.competitions.models import Competition
from tournaments.competitions.services import competitions
from tournaments.events.models import Event
from tournaments.payments.models import Bill

register = template.Library()

TAB_GROUPS = {
    **dict.fromkeys(("entries", "squad", "questions"), "entries"),
    **dict.fromkeys(("check_in", "control_room", "printouts", "prizes"), "day"),
    **dict.fromkeys(("details", "arbiters"), "settings"),
}


register.filter("kind_name", kinds.name_of)


@register.inclusion_tag("tournaments/competitions/desk_header.html", takes_context=True)
def competition_header(context: Any, competition: Competition, tab: str) -> dict[str, Any]:
    """The heading and the tabs of a competition's desk."""
    user = context["user"]
    runs = competitions.runs(user, competition)
    billed = Exists(Bill.objects.filter(competition=competition))
    sections = competition.sections.select_related("event").annotate(has_bills=billed)
    has_money = any(each.fee or each.has_bills for each in sections)
    return {
        "competition": competition,
        "tab": tab,
        "group": TAB_GROUPS.get(tab),
        "runs": runs,
        "shows_fees": has_money and runs and competitions.organises(user, competition),
        "works_at": runs or competitions.works_at(user, competition),
        "sections": [each for each in sections if each.event.sanction not in Event.ENDED],
    }

from typing import Any

from django import template

from tournaments.competitions import kinds
from tournaments.competitions.models import Competition
from tournaments.competitions.services import competitions
from tournaments.events.models import Event

register = template.Library()


register.filter("kind_name", kinds.name_of)


@register.inclusion_tag("tournaments/competitions/desk_header.html", takes_context=True)
def competition_header(context: Any, competition: Competition, tab: str) -> dict[str, Any]:
    """The heading and the tabs of a competition's desk."""
    user = context["user"]
    runs = competitions.runs(user, competition)
    return {
        "competition": competition,
        "tab": tab,
        "runs": runs,
        "organises": runs and competitions.organises(user, competition),
        "works_at": runs or competitions.works_at(user, competition),
        "sections": list(competition.sections.exclude(event__sanction__in=Event.ENDED).select_related("event")[:2]),
    }

from typing import Any

from django import template

from federation.discipline.queries import penalties_of
from federation.register.models import Player
from federation.register.queries.titles import awards_of

register = template.Library()


@register.inclusion_tag("federation/discipline/earlier_record.html")
def earlier_record(player: Player) -> dict[str, Any]:
    """It returns what an officer must know before deciding a title."""
    ended = [award for award in awards_of(player) if award.withdrawn_on or award.revoked_on]
    return {"penalties": list(penalties_of(player).filter(cancelled_on=None)), "awards": ended}

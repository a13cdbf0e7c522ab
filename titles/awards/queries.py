from collections.abc import Iterable
from functools import cache

from django.utils import timezone

from federation.discipline.models import Penalty
from federation.discipline.queries import banned_players
from titles.awards.models import Proposal


def bans_on(proposals: Iterable[Proposal]) -> dict[Proposal, Penalty]:
    """A ban holds a proposal up if it covers today, or a day of an event in which the proposal was earned."""
    today, banned_between = timezone.localdate(), cache(banned_players)
    return {
        proposal: ban
        for proposal in proposals
        for days in [*((event.first_day, event.last_day) for event in proposal.events()), (today, today)]
        if (ban := banned_between(*days).get(proposal.player.merged_into_id or proposal.player.pk))
    }

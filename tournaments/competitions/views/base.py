from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from federation.web.views import UserRequest
from tournaments.competitions.models import Competition
from tournaments.competitions.services import competitions


def competition_for(request: UserRequest, pk: int, runs: bool = False) -> Competition:
    """A page of its desk is for all who work at it, or with `runs` only for those who run it."""
    competition = get_object_or_404(Competition, pk=pk)
    if not (competitions.runs if runs else competitions.works_at)(request.user, competition):
        raise PermissionDenied
    return competition

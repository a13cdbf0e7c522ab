from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from federation.views.base import UserRequest
from tournaments import access
from tournaments.models import Event, Report


def event_for(request: UserRequest, pk: int, *, editing: bool = False) -> tuple[Event, access.Standing]:
    event = get_object_or_404(Event.objects.select_related("host"), pk=pk)
    standing = access.standing(request.user, event)
    if not (standing.edits if editing else standing.sees):
        raise PermissionDenied
    return event, standing


def report_for(request: UserRequest, pk: int, number: int) -> tuple[Report, access.Standing]:
    event, standing = event_for(request, pk)
    return get_object_or_404(event.reports, number=number), standing

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from federation.core.forms import ReasonForm
from federation.web.views import UserRequest, bind, form_page, saved
from tournaments.events import permissions
from tournaments.events.models import Event, Report
from tournaments.events.queries import latest_report


def event_for(request: UserRequest, pk: int, *, editing: bool = False) -> tuple[Event, permissions.Involvement]:
    event = get_object_or_404(Event.objects.select_related("host"), pk=pk)
    standing = permissions.standing(request.user, event)
    if not (standing.edits if editing else standing.sees):
        raise PermissionDenied
    return event, standing


def report_for(request: UserRequest, pk: int, number: int) -> tuple[Report, permissions.Involvement]:
    event, standing = event_for(request, pk)
    return get_object_or_404(event.reports, number=number), standing


def with_reason(
    request: UserRequest, event: Event, act: Callable[[str], object], title: str, hint: str = ""
) -> HttpResponse:
    def submit(form: ReasonForm) -> str:
        act(form.cleaned_data["reason"])
        return saved(request, event.desk_url)

    form = bind(ReasonForm, request)
    form.fields["reason"].help_text = hint
    report = latest_report(event)
    facts = [event, report.number, report.state, report.edits]
    return form_page(request, form, submit, decides_on=facts, title=title, intro=event.name, button=title)

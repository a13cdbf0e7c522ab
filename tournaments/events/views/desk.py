from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.site.permissions import Can
from federation.web.inbox import offers_next
from federation.web.views import UserRequest, allowed, bind, form_page, saved
from tournaments.events import queries
from tournaments.events.forms import EventForm, OpenEventForm, SanctionForm
from tournaments.events.models import Event
from tournaments.events.services import events, states
from tournaments.events.views.base import event_for, with_reason
from tournaments.reports.assessment.checks import conditions_of_sanction


@allowed()
def change(request: UserRequest, pk: int) -> HttpResponse:
    event, standing = event_for(request, pk)
    if not standing.organises:
        raise PermissionDenied

    def submit(form: EventForm | OpenEventForm) -> str:
        events.change_event(request.user, form.instance, form.arbiters, form.cleaned_data["reason"])
        return saved(request, event.desk_url)

    stated = queries.latest_report(event).stated_event
    if queries.was_ever_approved(event):
        intro = _("The changes belong to the new version of the report, and take effect when it is approved.")
    elif standing.reviewer or event.is_self_run:
        intro = ""
    else:
        intro = _("If you change more than its place or officials, it needs a new approval to hold.")
    if event.is_self_run:
        return form_page(request, bind(OpenEventForm, request, instance=stated), submit, title=event.name, intro=intro)
    form = bind(EventForm, request, user=request.user, instance=stated)
    return form_page(request, form, submit, "tournaments/events/event_form.html", title=event.name, intro=intro)


def _own_move(
    request: UserRequest, pk: int, service: Callable[[User, Event, str], None], title: str, hint: str = ""
) -> HttpResponse:
    event, standing = event_for(request, pk)
    if not standing.answers_for_it:
        raise PermissionDenied
    return with_reason(request, event, lambda why: service(request.user, event, why), title, hint)


@allowed()
def withdraw(request: UserRequest, pk: int) -> HttpResponse:
    hint = _("The draft is kept, and you can apply again.")
    return _own_move(request, pk, events.withdraw_application, _("Withdraw the event's application"), hint)


@allowed()
def call_off(request: UserRequest, pk: int) -> HttpResponse:
    hint = _("The event's public page gives this reason. The draft is kept, and the event can be brought back.")
    return _own_move(request, pk, events.call_off, _("Call the event off"), hint)


@allowed()
def bring_back(request: UserRequest, pk: int) -> HttpResponse:
    return _own_move(request, pk, events.bring_back, _("Bring the event back"))


@allowed(Can.REVIEW_REPORTS)
@offers_next
def sanction(request: UserRequest, pk: int) -> HttpResponse:
    event, _standing = event_for(request, pk)

    def submit(form: SanctionForm) -> str:
        data, grant = form.cleaned_data, "grant" in request.POST
        asian_approved = data.get("asian_approved", False)
        events.decide_sanction(request.user, event, grant, data["reason"], asian_approved, data.get("level"))
        return saved(request, event.desk_url)

    stated = queries.latest_report(event).stated_event
    context: dict[str, Any] = {
        "event": stated,
        "decides_on": [stated, stated.arbiters],
        "conditions": conditions_of_sanction(stated),
        "no_grant": states.obstacle(event, Event.Sanction.GRANTED),
        "no_refusal": states.obstacle(event, Event.Sanction.REFUSED),
    }
    return form_page(
        request, bind(SanctionForm, request, event=stated), submit, "tournaments/events/sanction.html", **context
    )

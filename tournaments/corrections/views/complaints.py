from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from federation.site.permissions import Can, can
from federation.web.inbox import offers_next
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, bind, form_page, saved
from tournaments.corrections import queries
from tournaments.corrections.forms import ReplyForm
from tournaments.corrections.models import Complaint
from tournaments.corrections.services import complaints
from tournaments.corrections.tables import ComplaintTable


@allowed(Can.SEE_STAFF_PAGES)
def listing(request: UserRequest) -> HttpResponse:
    return table_page(
        request, ComplaintTable(request, queries.visible_complaints(request.user)), title=_("Reported mistakes")
    )


@allowed()
@offers_next
def detail(request: UserRequest, pk: int) -> HttpResponse:
    complaint = get_object_or_404(Complaint, pk=pk)
    if not queries.visible_complaints(request.user).filter(pk=pk).exists():
        raise PermissionDenied

    def submit(form: ReplyForm) -> str:
        complaints.reply(request.user, complaint, **form.cleaned_data)
        return saved(request, complaint.get_absolute_url())

    closes = can(request.user, Can.REVIEW_REPORTS)
    form = bind(ReplyForm, request, closes=closes, initial={"outcome": complaint.state})
    replies = closes or (complaint.state in Complaint.OPEN and complaints.may_reply(request.user, complaint))
    facts = [complaint, complaint.replies.count()]
    return form_page(
        request,
        form,
        submit,
        "tournaments/corrections/complaint.html",
        decides_on=facts,
        complaint=complaint,
        may_reply=replies,
    )

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.core.errors import RefusalError
from federation.core.wording import in_words
from federation.web.submissions.decisions import require_unchanged
from federation.web.views import UserRequest, allowed, perform
from tournaments.competitions.models import Competition, EntryRequest
from tournaments.competitions.services import competitions, entry_requests


@require_POST
@allowed()
def answer(request: UserRequest, pk: int) -> HttpResponse:
    """The family, the organiser and the club that asked each go back to the page that lists their requests."""
    if (found := EntryRequest.objects.filter(pk=pk).first()) is None:
        messages.error(request, _("This has already been decided."))
        return redirect("desk")
    back = found.competition.desk_url if competitions.runs(request.user, found.competition) else reverse("family")
    if "accept" in request.POST:
        return perform(
            request, lambda: entry_requests.accept(request.user, found), _("Players entered: %s.") % 1, back, found
        )
    back = reverse("squad", args=[found.competition_id]) if "take_back" in request.POST else back
    return perform(request, lambda: entry_requests.decline(request.user, found), _("Saved."), back)


@require_POST
@allowed()
def accept_all(request: UserRequest, pk: int) -> HttpResponse:
    """It takes those that the page showed. One that is refused stops no other."""
    competition, shown, entered = get_object_or_404(Competition, pk=pk), request.POST.getlist("shown"), 0
    competitions.require_organiser(request.user, competition)
    for each in entry_requests.for_organisers().filter(competition=competition):
        if str(each.pk) not in shown:
            continue
        try:
            require_unchanged(request, each)
            entry_requests.accept(request.user, each)
            entered += 1
        except RefusalError as refusal:
            messages.error(request, " ".join([f"{each.player}:", str(refusal), *map(in_words, refusal.findings)]))
    messages.success(request, _("Players entered: %s.") % entered)
    return redirect(competition.desk_url)

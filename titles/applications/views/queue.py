from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from federation.core.errors import RefusalError
from federation.core.forms import ReasonForm
from federation.core.wording import in_words
from federation.site.permissions import Can
from federation.web.inbox import offers_next
from federation.web.tables import exported
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved
from titles.applications import permissions, queries
from titles.applications.forms import DecisionForm
from titles.applications.models import Application, TitleReview
from titles.applications.services import decisions, placings, reviews
from titles.applications.tables import QueueTable
from titles.norms.queries import all_norms, disputed_calculations
from tournaments.events.models import Event

DONE = {
    Application.State.APPROVED: gettext_lazy("Titles awarded: %s."),
    Application.State.ON_NOTICE: gettext_lazy("Applications put on public notice: %s."),
    Application.State.RETURNED: gettext_lazy("Applications returned for changes: %s."),
    Application.State.REFUSED: gettext_lazy("Applications refused: %s."),
}


@require_POST
@allowed(Can.DECIDE_TITLES)
def propose_again(request: UserRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)

    def propose() -> None:
        messages.success(request, _("New proposals: %s.") % placings.propose_again(request.user, event))

    return perform(request, propose, "", event.desk_url)


@allowed(Can.DECIDE_TITLES)
@offers_next
def queue(request: UserRequest) -> HttpResponse:
    def submit(form: DecisionForm) -> str:
        seen, state, reason = (form.cleaned_data[name] for name in ("chosen", "decision", "reason"))
        # A lower title first, since a higher one would close the application for it.
        found = permissions.visible_applications(request.user).filter(pk__in=seen).order_by("title__level", "pk")
        outcomes = decisions.decide_batch(request.user, [(each, seen[each.pk]) for each in found], state, reason)
        refusals = [
            " ".join([f"{application}:", str(refusal), *map(in_words, refusal.findings)])
            for application, refusal in outcomes
            if refusal
        ]
        if len(refusals) == len(outcomes):
            raise RefusalError(" ".join([_("Nothing was decided."), *refusals]))
        messages.success(request, DONE[state] % (len(outcomes) - len(refusals)))
        messages.error(request, "\n".join(refusals))
        return reverse("title_queue")

    waiting = queries.with_evidence(Application.objects.filter(state__in=Application.WITH_STAFF))
    table = QueueTable(request, waiting.order_by("-state", "applied_on"))
    if file := exported(request, table):
        return file
    context: dict[str, Any] = {
        "title": _("Applications to decide"),
        "table": table,
        "reviews": queries.open_reviews(),
        "disputes": disputed_calculations(),
    }
    return form_page(request, bind(DecisionForm, request), submit, "titles/applications/queue.html", **context)


@allowed(Can.DECIDE_TITLES)
@offers_next
def settle_review(request: UserRequest, pk: int) -> HttpResponse:
    review = get_object_or_404(TitleReview, pk=pk)
    award = review.award

    def submit(form: ReasonForm) -> str:
        reviews.settle(request.user, review, "revoke" in request.POST, form.cleaned_data["reason"])
        return saved(request, reverse("title_queue"))

    application = queries.with_evidence(award.applications.all()).first()
    norms = all_norms().filter(player=award.player, title=award.title)
    corrected = award.player.attempts.filter(
        title=award.title, calculation__event=review.event, calculation__is_current=True
    )
    context: dict[str, object] = {"review": review, "corrected": corrected, "application": application, "norms": norms}
    context["promotions"] = award.promotions.all()
    return form_page(
        request,
        bind(ReasonForm, request),
        submit,
        "titles/applications/review.html",
        decides_on=[review, award, list(corrected), list(norms), list(award.promotions.all())],
        **context,
    )

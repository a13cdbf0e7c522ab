"""The own page of an entry, and of a place in line."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.wording import in_words
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved
from tournaments.competitions.models import Entry
from tournaments.competitions.queries import (
    all_entries,
    all_waiting,
    sections_before_closing,
    sections_to_come,
    with_positions,
)
from tournaments.competitions.services import entries, waiting
from tournaments.competitions.signals import entry_panels
from tournaments.entering import queries
from tournaments.entering.forms.questions import AnswersForm
from tournaments.entering.models import Answer, Place
from tournaments.entering.services import answers
from tournaments.entering.views.entering import next_step, opens_photos


def _page(request: UserRequest, place: Place) -> HttpResponse:
    viewer, stored = answers.Viewer(request.user, place), {each.question: each for each in queries.answers_of(place)}
    is_to_come = sections_to_come().filter(pk=place.section_id).exists()
    asked = queries.questions_of(place.competition) if viewer.may_answer and is_to_come else []
    questions = [each for each in asked if each not in stored or viewer.may_replace(stored[each])]
    initial = {each.field_name: answer.text for each, answer in stored.items() if viewer.sees(answer) and answer.text}
    required = [each for each in questions if each.is_required and each.field_name in initial]
    form = bind(AnswersForm, request, questions=questions, required=required, initial=initial)

    def submit(form: AnswersForm) -> str:
        answers.give(request.user, place, form.given)
        return saved(request, place.get_absolute_url())

    context = {
        "place": place,
        "viewer": viewer,
        "answers": [(each, viewer.sees(each)) for each in stored.values()],
        "lacking": [each for each in asked if each.is_required and each not in stored],
        "panels": entry_panels.collect(request, place) if isinstance(place, Entry) else [],
        "may_withdraw": is_to_come and (viewer.runs or sections_before_closing().filter(pk=place.section_id).exists()),
    }
    template = f"tournaments/entering/{'entry' if isinstance(place, Entry) else 'waiting'}.html"
    return form_page(request, form, submit, template, decides_on=form.declarations, **context)


@never_cache
@allowed()
@opens_photos
def entry(request: UserRequest, pk: int) -> HttpResponse:
    return _page(request, get_object_or_404(all_entries(), pk=pk))


@never_cache
@allowed()
@opens_photos
def waiting_entry(request: UserRequest, pk: int) -> HttpResponse:
    if (found := with_positions(all_waiting()).filter(pk=pk).first()) is None:  # A message outlives its offer.
        messages.info(request, _("This is no longer on the waiting list."))
        return redirect("family")
    return _page(request, found)


def _after_leaving(viewer: answers.Viewer) -> str:
    route = "competition" if viewer.is_family else "squad" if viewer.leads else "competition_entries"
    return reverse(route, args=[viewer.place.competition_id])


@require_POST
@allowed()
def withdraw(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Entry, pk=pk)
    back = _after_leaving(answers.Viewer(request.user, found))
    return perform(request, lambda: entries.withdraw(request.user, found), _("Withdrawn."), back)


@require_POST
@allowed()
def leave(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(all_waiting(), pk=pk)
    back = _after_leaving(answers.Viewer(request.user, found))
    return perform(request, lambda: waiting.leave(request.user, found), _("Withdrawn."), back)


@require_POST
@allowed()
def accept(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(all_waiting(), pk=pk)
    try:
        accepted = waiting.accept(request.user, found)
    except RefusalError as refusal:
        messages.error(request, "\n".join([str(refusal), *map(in_words, refusal.findings)]))
        return redirect(found)
    messages.success(request, _("You are entered."))
    return redirect(next_step(accepted))


@never_cache
@allowed()
def portrait(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Answer.objects.exclude(file=""), pk=pk)
    place = found.entry or found.waiting
    if not (place and answers.Viewer(request.user, place).sees(found)):
        raise Http404
    return HttpResponse(uploads.content(found.file), "image/jpeg")

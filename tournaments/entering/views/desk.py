"""The organiser's pages for the questions, the waiting lists and the export."""

from collections import defaultdict
from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from federation.core.names import name_key
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved, table_download
from tournaments.competitions.models import Entry
from tournaments.competitions.queries import all_entries, all_waiting, sections_on, sections_to_come, with_positions
from tournaments.competitions.services import competitions, waiting
from tournaments.competitions.views.base import competition_for
from tournaments.entering import queries
from tournaments.entering.forms.questions import OfferHoursForm, QuestionForm
from tournaments.entering.models import Question
from tournaments.entering.services import export, questions


@allowed()
def question_list(request: UserRequest, pk: int, question_pk: int | None = None) -> HttpResponse:
    competition = competition_for(request, pk, runs=True)
    asked = Question.objects.filter(competition=competition)
    question = get_object_or_404(asked, pk=question_pk) if question_pk else Question(competition=competition)

    def submit(form: QuestionForm) -> str:
        questions.save_question(request.user, form.instance)
        return saved(request, reverse("questions", args=[pk]))

    form = bind(QuestionForm, request, instance=question)
    return form_page(request, form, submit, "tournaments/entering/questions.html", competition=competition, asked=asked)


@require_POST
@allowed()
def remove_question(request: UserRequest, pk: int, question_pk: int) -> HttpResponse:
    question = get_object_or_404(Question, competition=competition_for(request, pk, runs=True), pk=question_pk)
    question.is_removed, back = "restore" not in request.POST, reverse("questions", args=[pk])
    return perform(request, lambda: questions.save_question(request.user, question), _("Saved."), back)


def _possible_twins(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The gate tells neither a family nor a coach of the other's entry, so the organiser must look."""
    by_name = defaultdict(list)
    for entry in entries:
        by_name[name_key(entry.person.name), entry.person.sex].append(entry)
    return [same for same in by_name.values() if len(same) > 1 and not all(each.player for each in same)]


@allowed()
def entry_overview(request: UserRequest, pk: int) -> HttpResponse:
    competition = competition_for(request, pk, runs=True)

    def submit(form: OfferHoursForm) -> str:
        waiting.set_offer_hours(request.user, competition, form.cleaned_data["offer_hours"])
        return saved(request, request.path)

    found = all_entries().filter(section__in=sections_on(competition)).select_related("section__event")
    entries = list(found.order_by("section", "pk"))
    is_to_come = sections_to_come().filter(competition=competition).exists()
    context = {
        "competition": competition,
        "organises": competitions.organises(request.user, competition),
        "count": len(entries),
        "waiting": with_positions(all_waiting().filter(competition=competition)).order_by("section", "pk"),
        "lacking": queries.lacking_answers(competition, entries) if is_to_come else [],
        "held": [each for each in entries if each.awaits_verification],
        "twins": _possible_twins(entries),
    }
    form = bind(OfferHoursForm, request, instance=competition)
    return form_page(request, form, submit, "tournaments/entering/overview.html", **context)


@never_cache
@allowed()
def export_entries(request: UserRequest, pk: int, extension: str) -> HttpResponse:
    rows = export.entry_table(request.user, competition_for(request, pk, runs=True))
    return table_download(rows, f"entries-{pk}", extension)

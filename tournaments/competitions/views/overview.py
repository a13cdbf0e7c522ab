"""The desk's list of competitions, and the first tab of each one's desk."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.site.permissions import Can, can
from federation.web.tables import table_page
from federation.web.template_tags import moment
from federation.web.views import UserRequest, allowed
from tournaments.competitions import kinds, listings, queries
from tournaments.competitions.listings import Stage
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.services import competitions, entry_requests
from tournaments.competitions.tables import CompetitionTable
from tournaments.events.models import Event, Report
from tournaments.events.queries import with_report_state
from tournaments.payments.models import PaymentTerms
from tournaments.reports.views.panels import summaries
from tournaments.rounds.scoresheet import Scoresheet
from tournaments.rounds.services.sections import is_over, play_of


class Step(NamedTuple):
    """Where the competition stands, and the one thing that this person does next, if anything."""

    text: str
    label: str = ""
    url: str = ""


@allowed()
def competition_list(request: UserRequest) -> HttpResponse:
    table = CompetitionTable(request, listings.on_desk_of(request.user))
    creates = bool(kinds.kinds_for(request.user))
    return table_page(request, table, "tournaments/competitions/competitions.html", creates=creates)


@allowed()
def competition_desk(request: UserRequest, pk: int) -> HttpResponse:
    user, competition = request.user, get_object_or_404(Competition, pk=pk)
    works_at = competitions.works_at(user, competition)
    if not (works_at or can(user, Can.SEE_STAFF_PAGES)):
        raise PermissionDenied
    sections, stage = list(queries.sections_of(competition)), listings.stage_of(competition)
    events = with_report_state(Event.objects.filter(pk__in=[section.event_id for section in sections]))
    states = {summary.event.pk: summary for summary in summaries(events)}
    on = [section for section in sections if section.event.sanction not in Event.ENDED]
    runs = competitions.runs(user, competition)
    context = {
        "competition": competition,
        "event": (on or sections)[0].event,
        "rows": [(section, states[section.event_id], _is_ineligible(section)) for section in on],
        "ended": [section for section in sections if section not in on],
        "stage": stage,
        "tone": listings.TONES.get(stage, ""),
        "step": _next_step(user, competition, stage, on, runs) if works_at and on else None,
        "runs": runs,
        "works_at": works_at,
        "creates": bool(kinds.kinds_for(user)),
        "requests": runs
        and entry_requests.for_organisers().filter(competition=competition).select_related("player__club"),
    }
    return render(request, "tournaments/competitions/competition_desk.html", context)


def _is_ineligible(section: Section) -> bool:
    """The page already says so where a section awaits its approval to hold."""
    return any(each.blocks and each.finding.code != "not_sanctioned" for each in queries.conditions_of(section))


def _next_step(user: User, competition: Competition, stage: Stage, sections: list[Section], runs: bool) -> Step:
    event, is_single, reviews = sections[0].event, len(sections) == 1, can(user, Can.REVIEW_REPORTS)
    reports = event.desk_url if is_single else reverse("competition_reports", args=[competition.pk])
    if stage == Stage.APPLIED and reviews:
        url = reverse("sanction", args=[event.pk]) if is_single else reports
        return Step(_("It is not public until it is approved to be held."), _("Decide the approval to hold"), url)
    if stage == Stage.APPLIED and event.first_day > timezone.localdate():
        return Step(_("It is not public until it is approved to be held."))
    if stage == Stage.SUBMITTED:
        return Step(_("The rating officer reviews it next."), *(_("Review the report"), reports) * reviews)
    if stage == Stage.SIGNED:
        sends = reviews or event.host_id in user.unit_ids
        return Step(_("The host unit confirms and sends it next."), *(_("Confirm and send"), reports) * sends)
    if stage == Stage.FINISHED:
        if event.grades_up_to_id and can(user, Can.DECIDE_TITLES):
            return Step(_("The report is approved."), _("Promotions"), reverse("promotions", args=[event.pk]))
        return Step(_("The report is approved."), _("See the results"), competition.get_absolute_url())
    if event.first_day > timezone.localdate() or (stage == Stage.ENTRIES and not competition.entries.exists()):
        if any(each.fee for each in sections) and _must_say_how_to_pay(user, competition):
            text = _("Nobody can pay yet. Add your collection code or bank details.")
            return Step(text, _("Say how to pay the entry fee"), reverse("payment_terms", args=[competition.pk]))
        return _before_play(competition, stage, sections, runs)
    return _in_play(sections, reports)


def _must_say_how_to_pay(user: User, competition: Competition) -> bool:
    return (
        competitions.organises(user, competition) and not PaymentTerms.objects.filter(competition=competition).exists()
    )


def _before_play(competition: Competition, stage: Stage, sections: list[Section], runs: bool) -> Step:
    opening, page = competition.entries_open_at, (_("See the public page"), competition.get_absolute_url())
    if stage == Stage.ENTRIES:
        text = _("Entries are open until %s. Share the public page with parents and coaches.")
        return Step(
            text % moment(competition.entries_close_at),
            _("Share the poster"),
            reverse("share_competition", args=[competition.pk]),
        )
    if opening and opening > timezone.now():
        return Step(_("Entries open at %s.") % moment(opening), *page)
    if competition.entries_close_at is None and runs:
        url = reverse("edit_competition", args=[competition.pk], fragment="id_entries_close_at")
        return Step(_("It is in the calendar, and takes no entries on this site."), _("Open the entries"), url)
    return Step(_("Entries are closed."), _("Check in"), reverse("check_in", args=[competition.pk]))


def _in_play(sections: list[Section], reports: str) -> Step:
    """A section that nobody has entered is played elsewhere, and only its report comes here."""
    unfinished = Section.objects.filter(
        pk__in=[each.pk for each in sections], entries__isnull=False, event__reports__state=Report.State.DRAFT
    )
    unfinished = unfinished.filter(event__reports__number=1, event__sanction=Event.Sanction.GRANTED)
    if not all(is_over(Scoresheet(play_of(each))) for each in unfinished.select_related("event").distinct()):
        text = _("Check the players in, pair the rounds and enter the results.")
        return Step(text, _("Control room"), reverse("control_room", args=[sections[0].competition_id]))
    return Step(_("Fill in the report, check it and sign it."), _("Go to the report"), reports)

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.accounts.permissions import own_units
from federation.core.forms import ReasonForm
from federation.jobs.models import Job
from federation.jobs.views import follow_work, start_work
from federation.site.permissions import Can
from federation.web.inbox import offers_next
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved
from ratings.national.engine.records import System
from titles.awards.queries import bans_on
from titles.grades import permissions, queries
from titles.grades.forms import CeilingForm
from titles.grades.models import Promotion
from titles.grades.services import decisions, proposals
from titles.grades.tables import GradeEventTable
from titles.rules import promotions as rules
from tournaments.events.models import Event, Track
from tournaments.events.queries import approved_report

State = Promotion.State


@allowed(Can.DECIDE_TITLES)
def grade_events(request: UserRequest) -> HttpResponse:
    """A search also finds the open events that award no grades yet."""
    found = Event.objects.filter(Q(track=Track.OPEN) if request.GET.get("q", "").strip() else ~Q(grades_up_to=None))
    proposed = Count("promotions", filter=Q(promotions__state=State.PROPOSED))
    table = GradeEventTable(
        request, found.select_related("grades_up_to").annotate(proposed=proposed).order_by("-proposed", "-last_day")
    )
    return table_page(request, table, "titles/grades/events.html", title=_("Grade events"))


@allowed()
def set_ceiling(request: UserRequest, pk: int) -> HttpResponse:
    if not permissions.sanctions_grades(request.user):
        raise PermissionDenied
    event = get_object_or_404(Event, pk=pk)

    def submit(form: CeilingForm) -> str:
        proposals.set_ceiling(request.user, event, form.cleaned_data["ceiling"], form.cleaned_data["reason"])
        return saved(request, event.desk_url)

    form = bind(CeilingForm, request, initial={"ceiling": event.grades_up_to})
    intro = _("%s: this holds for the whole competition.") % (queries.competition_of(event) or event)
    return form_page(
        request,
        form,
        submit,
        decides_on=event.details(event.arbiters),
        title=_("Approve as a grade competition"),
        intro=intro,
    )


def _obstacle(event: Event) -> str:
    """It says why a section has no promotions."""
    if event.grades_up_to_id is None:
        return _("Not a grade event")
    if (report := approved_report(event)) is None:
        return _("Its report has not been approved.")
    table, scores = queries.table_on(event.first_day).table, rules.scores(report.draft, System(event.system))
    if any(rules.is_large_enough(score, table) for score in scores.values()):
        return _("Nobody has earned a promotion.")
    message = _("A promotion needs a group of %(players)s players and %(rounds)s rounds.")
    return message % {"players": table.least_players, "rounds": table.least_rounds}


@allowed(Can.DECIDE_TITLES)
@offers_next
def promotions(request: UserRequest, pk: int) -> HttpResponse:
    """It shows those of the whole competition."""
    event = get_object_or_404(Event, pk=pk)
    events = queries.sections_with(event)

    def decide() -> Job | None:
        keys = decisions.decidable(request.user, events, request.POST.get("seen", ""))
        job = decisions.start_deciding(request.user, events, keys, with_notice := "notice" in request.POST)
        done = _("Promotions put on public notice: %s.") if with_notice else _("Grades awarded: %s.")
        messages.success(request, "" if job else done % len(keys))
        return job

    def take_back() -> None:
        messages.success(
            request, _("Promotions taken off notice: %s.") % decisions.take_back_notice(request.user, events)
        )

    if number := request.POST.get("award", ""):
        chosen = next((each for each in queries.promotions_in(events) if str(each.pk) == number), None)
        if chosen is None:
            raise Http404
        done = _("Grades awarded: %s.") % 1
        return perform(request, lambda: decisions.award_one(request.user, chosen), done, request.path)
    if "take_back" in request.POST:
        return perform(request, take_back, "", request.path)
    if request.method == "POST":
        return start_work(request, decide)
    if page := follow_work(request, decisions.JOB_KIND, decisions.job_key(events), _("Promotions")):
        return page
    found = list(queries.promotions_in(events))
    bans = bans_on([each for each in found if each.state in Promotion.OPEN])
    sections = [(each, [promotion for promotion in found if promotion.event_id == each.pk]) for each in events]
    context = {
        "event": event,
        "name": str(queries.competition_of(event) or event),
        "sections": [(each, own, "" if own else _obstacle(each)) for each, own in sections],
        "proposed": sum(each.state == State.PROPOSED and each not in bans for each in found),
        "banned": bans,
        "on_notice": sum(each.state == State.ON_NOTICE for each in found),
        "has_awards": any(each.award_id for each in found),
        "seen": decisions.checksum_of(found),
        "own_units": own_units(request.user),
    }
    return render(request, "titles/grades/promotions.html", context)


@allowed(Can.DECIDE_TITLES)
def refuse(request: UserRequest, pk: int) -> HttpResponse:
    promotion, title = get_object_or_404(Promotion, pk=pk), _("Refuse the promotion")

    def submit(form: ReasonForm) -> str:
        decisions.refuse(request.user, promotion, form.cleaned_data["reason"])
        return saved(request, reverse("promotions", args=[promotion.event_id]))

    return form_page(
        request,
        bind(ReasonForm, request),
        submit,
        decides_on=promotion,
        title=title,
        intro=str(promotion),
        button=title,
    )


@require_POST
@allowed(Can.DECIDE_TITLES)
def propose_again(request: UserRequest, pk: int) -> HttpResponse:
    promotion = get_object_or_404(Promotion, pk=pk)
    back = reverse("promotions", args=[promotion.event_id])
    return perform(request, lambda: decisions.propose_again(request.user, promotion), _("Saved."), back)

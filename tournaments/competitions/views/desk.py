"""The organiser's pages for entries and reports, and the list of organisers."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.core.forms import ReasonForm
from federation.core.models import User
from federation.jobs.models import Job
from federation.jobs.views import follow_work, start_work
from federation.register.models import Player
from federation.register.queries.players import find_players
from federation.site.permissions import Can, RoleKind
from federation.web.inbox import offers_next
from federation.web.panels import Panel
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved, table_download
from tournaments.competitions import queries
from tournaments.competitions.forms.entries import AddEntryForm
from tournaments.competitions.models import Competition, Section, Trust
from tournaments.competitions.organiser_table import OrganiserTable
from tournaments.competitions.services import competitions, entries, reports
from tournaments.events.models import Event
from tournaments.events.signals import event_desk_panels

SHOWN = 10


def _section(request: UserRequest, pk: int) -> Section:
    found = get_object_or_404(queries.all_sections(), pk=pk)
    competitions.require_organiser(request.user, found.competition)
    return found


@event_desk_panels.register()
def event_desk_panel(user: User, event: Event) -> Panel | None:
    section = queries.all_sections().filter(event=event).first()
    if section and competitions.works_at(user, section.competition):
        context = {
            "section": section,
            "entered": section.entries.count(),
            "runs": competitions.runs(user, section.competition),
        }
        return Panel("tournaments/competitions/event_desk_panel.html", context)
    return None


@allowed()
@offers_next
def all_reports(request: UserRequest, pk: int) -> HttpResponse:
    competition = get_object_or_404(Competition, pk=pk)
    if not competitions.works_at(request.user, competition):
        raise PermissionDenied
    if request.method == "POST":
        step = request.POST.get("step", "")
        seen = {
            each.pk: value for each in competition.sections.all() if (value := request.POST.get(f"{step}-{each.pk}"))
        }

        def start() -> Job | None:
            job = reports.take_step(request.user, competition, step, seen)
            messages.success(request, "" if job else _("Saved."))
            return job

        return start_work(request, start)
    if page := follow_work(request, reports.JOB_KIND, str(pk), competition.name):
        return page
    found = reports.progress_of(request.user, competition)
    labels = {
        "sanction": _("Approve holding it"), "sign": _("Sign the report"), "send": _("Confirm and send"),
        "approve": _("Approve"),
    }  # fmt: skip
    steps = [(step, label, ready) for step, label in labels.items() if (ready := [e for e in found if e.step == step])]
    return render(
        request,
        "tournaments/competitions/reports.html",
        {"competition": competition, "progress": found, "steps": steps},
    )


@allowed()
def entry_list(request: UserRequest, pk: int, extension: str = "") -> HttpResponse:
    section, query = _section(request, pk), request.GET.get("q", "")[:100]
    if extension:
        return table_download(queries.entry_table(section), f"{section.event.code}-entries", extension)
    context = {"section": section, "rows": queries.entry_list(section), "query": query}
    context["conditions"] = queries.conditions_of(section)
    return render(request, "tournaments/competitions/entries.html", context | {"found": find_players(query, SHOWN)})


@require_POST
@allowed()
def add_entry(request: UserRequest, pk: int) -> HttpResponse:
    section, form = _section(request, pk), AddEntryForm(request.POST)
    data = form.cleaned_data if form.is_valid() else {}
    player = get_object_or_404(Player, public_id=data.get("player")).kept
    back = reverse("section_entries", args=[pk])
    return perform(request, lambda: entries.enter(request.user, section, player, data["alias"]), _("Saved."), back)


@require_POST
@allowed()
def remove_entry(request: UserRequest, pk: int, entry_pk: int) -> HttpResponse:
    entry, back = get_object_or_404(_section(request, pk).entries, pk=entry_pk), reverse("section_entries", args=[pk])
    return perform(request, lambda: entries.withdraw(request.user, entry), _("Withdrawn."), back)


@require_POST
@allowed()
def copy_entries(request: UserRequest, pk: int) -> HttpResponse:
    section = _section(request, pk)
    return perform(request, lambda: entries.copy_to_report(request.user, section), _("Saved."), section.event.desk_url)


@allowed()
def call_off(request: UserRequest, pk: int) -> HttpResponse:
    section, title = _section(request, pk), _("Call it off")

    def submit(form: ReasonForm) -> str:
        competitions.call_off(request.user, section, form.cleaned_data["reason"])
        return saved(request, section.competition.desk_url)

    form = bind(ReasonForm, request)
    form.fields["reason"].help_text = _(
        "The event's public page gives this reason. The draft is kept, and the event can be brought back."
    )
    return form_page(request, form, submit, title=title, intro=section.event.name, button=title)


@allowed(Can.REVIEW_REPORTS)
def organisers(request: UserRequest) -> HttpResponse:
    people = User.objects.filter(roles__kind=RoleKind.ORGANISER, is_active=True)
    table = OrganiserTable(request, people.annotate(is_trusted=Exists(Trust.objects.filter(user=OuterRef("pk")))))
    return table_page(request, table, "tournaments/competitions/organisers.html", title=_("Organisers"))


@require_POST
@allowed(Can.REVIEW_REPORTS)
def trust(request: UserRequest, pk: int) -> HttpResponse:
    organiser, trusted = get_object_or_404(User, pk=pk, roles__kind=RoleKind.ORGANISER), "trust" in request.POST
    return perform(request, lambda: competitions.set_trust(request.user, organiser, trusted), _("Saved."), "organisers")

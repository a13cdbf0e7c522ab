"""This module covers the organiser's pages, and the panels of the desk."""

from copy import copy

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.core import photos, uploads
from federation.core.errors import RefusalError
from federation.core.forms import ReasonForm
from federation.core.models import User
from federation.register.models import Player
from federation.register.queries.players import find_players
from federation.site.permissions import Can, RoleKind, can
from federation.web.panels import Panel
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, bind, form_page, page_of, perform, saved, table_download
from tournaments.competitions import queries
from tournaments.competitions.forms import (
    AddEntryForm,
    AnnouncementForm,
    CompetitionForm,
    SanctionedCompetitionForm,
    Sections,
)
from tournaments.competitions.models import Competition, Section, Trust
from tournaments.competitions.organiser_table import OrganiserTable
from tournaments.competitions.services import competitions, entries, entry_requests, reports
from tournaments.events.models import Event
from tournaments.events.queries import with_report_state
from tournaments.events.signals import event_desk_panels
from tournaments.reports.views.panels import summaries

SHOWN = 10


def _competition(request: UserRequest, pk: int) -> Competition:
    found = get_object_or_404(Competition, pk=pk)
    competitions.require_organiser(request.user, found)
    return found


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


@allowed(Can.ORGANISE)
def competition_list(request: UserRequest) -> HttpResponse:
    found = Competition.objects.select_related("organiser")
    own = found if can(request.user, Can.REVIEW_REPORTS) else found.filter(organiser=request.user)
    return render(request, "tournaments/competitions/competitions.html", {"page": page_of(request, own)})


@allowed()
def edit(request: UserRequest, pk: int | None = None, is_open: bool = True) -> HttpResponse:
    competition = _competition(request, pk) if pk else Competition(is_open=is_open, organiser=request.user)
    competitions.require_organiser(request.user, competition)
    stored = queries.all_sections().filter(competition=pk) if pk else Section.objects.none()
    first = stored.exclude(event__sanction__in=Event.ENDED).first() or stored.first()
    initial = {name: getattr(competition, name) for name in AnnouncementForm.TEXTS}
    form: AnnouncementForm = bind(
        CompetitionForm if competition.is_open else SanctionedCompetitionForm,
        request,
        instance=copy(first.event) if first else None,
        initial=initial,
        has_attachment=bool(competition.attachment),
    )
    sections = Sections(request.POST or None, queryset=stored)

    def submit(form: AnnouncementForm) -> str:
        if not sections.is_valid():
            raise RefusalError(_("Fix the marked fields below."))
        for name in initial:
            setattr(competition, name, form.cleaned_data[name])
        if file := form.cleaned_data["attachment"]:
            uploads.keep(competition.attachment, photos.without_metadata(file.read()))
            competition.attachment_name = file.name[-200:]
        elif form.cleaned_data.get("drops_attachment"):
            competition.attachment = competition.attachment_name = ""
        filled = [each.instance for each in sections if each.instance.pk or each.has_changed()]
        competitions.save_competition(
            request.user, competition, filled, form.details, form.changed_details, form.arbiters
        )
        return saved(request, competition.desk_url)

    title = competition.name or (_("New open event") if is_open else _("New competition with sections"))
    return form_page(
        request, form, submit, "tournaments/competitions/competition_form.html", title=title, sections=sections
    )


@allowed()
def competition_desk(request: UserRequest, pk: int) -> HttpResponse:
    """It is for its organiser, and for the arbiters of any of its sections."""
    competition = get_object_or_404(Competition, pk=pk)
    if not competitions.works_at(request.user, competition):
        raise PermissionDenied
    sections = list(queries.sections_of(competition))
    events = with_report_state(Event.objects.filter(pk__in=[section.event_id for section in sections]))
    states = {summary.event.pk: summary for summary in summaries(events)}
    rows = [(section, states[section.event_id], _is_ineligible(section)) for section in sections]
    context = {"competition": competition, "rows": rows, "runs": competitions.runs(request.user, competition)}
    if context["runs"]:
        context["requests"] = (
            entry_requests.for_organisers().filter(competition=competition).select_related("player__club")
        )
    return render(request, "tournaments/competitions/competition_desk.html", context)


def _is_ineligible(section: Section) -> bool:
    """The page already says so where a section awaits its sanction."""
    return any(each.blocks and each.finding.code != "not_sanctioned" for each in queries.conditions_of(section))


@allowed()
def all_reports(request: UserRequest, pk: int) -> HttpResponse:
    competition = get_object_or_404(Competition, pk=pk)
    if not competitions.works_at(request.user, competition):
        raise PermissionDenied
    if request.method == "POST":
        step = request.POST.get("step", "")
        seen = {
            each.pk: value for each in competition.sections.all() if (value := request.POST.get(f"{step}-{each.pk}"))
        }
        return perform(
            request, lambda: reports.take_step(request.user, competition, step, seen), _("Saved."), request.path
        )
    found = reports.progress_of(request.user, competition)
    labels = {
        "sanction": _("Grant the sanction"), "sign": _("Sign the report"), "send": _("Confirm and send"),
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
    context["present"] = section.entries.filter(checked_in=True).count()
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
def check_in(request: UserRequest, pk: int) -> HttpResponse:
    section, present = _section(request, pk), "present" in request.POST
    asked = request.POST.get("present" if present else "absent")
    keys = [key for key in section.entries.values_list("pk", flat=True) if asked in ("all", str(key))]
    back = f"{reverse('section_entries', args=[pk])}#entry-{keys[0] if keys else ''}"
    return perform(request, lambda: entries.check_in(request.user, section, keys, present), "", back)


@require_POST
@allowed()
def copy_entries(request: UserRequest, pk: int) -> HttpResponse:
    section = _section(request, pk)
    return perform(request, lambda: entries.copy_to_report(request.user, section), _("Saved."), section.event.desk_url)


@allowed()
def call_off(request: UserRequest, pk: int) -> HttpResponse:
    section, title = _section(request, pk), _("Call this section off")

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

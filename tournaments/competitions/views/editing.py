"""One form creates, copies and changes a competition of any kind."""

from copy import copy
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core import photos, uploads
from federation.core.errors import RefusalError
from federation.register.queries.titles import all_titles, is_grade
from federation.site.permissions import Can, can
from federation.web.views import UserRequest, allowed, bind, form_page, number_in, saved
from tournaments.competitions import kinds, listings, queries
from tournaments.competitions.copying import Shift
from tournaments.competitions.forms.competitions import CompetitionForm
from tournaments.competitions.forms.sections import (
    CHAMPIONSHIP,
    MAX_SECTIONS,
    PLAY,
    BaseSections,
    SectionForm,
    section_rows,
)
from tournaments.competitions.models import Competition, Section
from tournaments.competitions.services import competitions
from tournaments.competitions.signals import competition_copied
from tournaments.events.models import Event, Kind, Track

COPIES_OFFERED = 100


@allowed()
def create(request: UserRequest) -> HttpResponse:
    if not (offered := kinds.kinds_for(request.user)):
        raise PermissionDenied
    earlier, default = listings.on_desk_of(request.user), kinds.default_of(offered)
    initial: dict[str, Any] = {}
    rows: list[dict[str, Any]] = []
    original: Any = None
    if copied := number_in(request, "copy", 0):
        original = get_object_or_404(earlier, pk=copied)
        initial, rows = _copy_of(original)
        default = Kind(original.kind) if original.kind in offered else default
    kind = _chosen(request, offered, default)
    competition = Competition(is_open=kinds.TRACKS[kind] == Track.OPEN, organiser=request.user)
    if original:
        competition.offer_hours = original.offer_hours
    form = bind(CompetitionForm, request, user=request.user, kind=kind, has_attachment=False, initial=initial)
    sections = section_rows(request.POST or None, form, Section.objects.none(), rows)
    latest = earlier.values_list("pk", "name", "first_day")[:COPIES_OFFERED]
    return _page(request, competition, form, sections, kind, offered, original, earlier=latest, copied=copied)


@allowed()
def change(request: UserRequest, pk: int) -> HttpResponse:
    competition = get_object_or_404(Competition, pk=pk)
    competitions.require_organiser(request.user, competition)
    stored = queries.sections_of(competition)
    event = _still_on(stored)[0].event
    # An open event stays open, and only staff make it a grade event.
    others = [kind for kind in kinds.kinds_for(request.user) if kinds.TRACKS[kind] != Track.OPEN]
    offered = [kind for kind in Kind if kind == event.kind or (kind in others and not competition.is_open)]
    kind = _chosen(request, offered, event.kind)
    form = bind(
        CompetitionForm,
        request,
        user=request.user,
        kind=kind,
        has_attachment=bool(competition.attachment),
        instance=copy(event),
        initial=model_to_dict(competition, CompetitionForm.OWN),
    )
    # A colleague may have removed a section since the page was opened.
    rows = stored if request.POST else stored.exclude(event__sanction__in=Event.ENDED)
    return _page(request, competition, form, section_rows(request.POST or None, form, rows, []), kind, offered)


def _chosen(request: UserRequest, offered: list[Kind], default: Kind) -> Kind:
    asked = request.GET.get("kind", default)
    if asked not in offered and request.method == "POST":
        raise PermissionDenied
    return Kind(asked) if asked in offered else default


def _still_on(sections: QuerySet[Section]) -> list[Section]:
    return [each for each in sections if each.event.sanction not in Event.ENDED] or list(sections)


def _copy_of(original: Competition) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The initial data of the form, and of its rows."""
    sections = _still_on(queries.sections_of(original))
    event = sections[0].event
    shift = Shift.to_next(event.first_day, timezone.localdate())
    initial = model_to_dict(event, CompetitionForm.Meta.fields, exclude=["announced_on"])
    initial |= model_to_dict(original, CompetitionForm.OWN) | {"arbiters": event.arbiters}
    rows = [
        model_to_dict(each, SectionForm.Meta.fields) | model_to_dict(each.event, (*PLAY, *CHAMPIONSHIP))
        for each in sections
    ]
    return shift.applied_to(initial), [shift.applied_to(row) for row in rows]


def _page(
    request: UserRequest,
    competition: Competition,
    form: CompetitionForm,
    sections: BaseSections,
    kind: Kind,
    offered: list[Kind],
    original: Competition | None = None,
    **context: Any,
) -> HttpResponse:
    is_new = competition.pk is None
    awaits_ceiling = is_new and kind == Kind.GRADE and not can(request.user, Can.REVIEW_REPORTS)

    def submit(form: CompetitionForm) -> str:
        if not sections.is_valid():
            raise RefusalError(" ".join(map(str, sections.non_form_errors())) or _("Fix the marked fields below."))
        _fill(competition, form)
        return save(form)

    @transaction.atomic
    def save(form: CompetitionForm) -> str:
        rows = list(sections.kept())
        competitions.save_competition(
            request.user,
            competition,
            [row.instance for row in rows],
            form.details,
            form.changed_details,
            form.arbiters,
            own_details=[row.details for row in rows],
            removed=sections.removed(),
            level=form.cleaned_data.get("level"),
        )
        if original:
            sections_were = _still_on(queries.sections_of(original))
            _tell_of_copy(request, original, sections_were, [row.instance for row in rows])
        event = rows[0].instance.event
        if awaits_ceiling:
            competitions.ask_for_ceiling(event, competition)
        # Someone who only files the report of a finished event goes straight to it.
        is_report = len(rows) == 1 and not competition.entries_close_at and event.first_day <= timezone.localdate()
        return saved(request, event.desk_url if is_new and is_report else competition.desk_url)

    context |= {
        "title": _("New competition") if is_new else competition.name,
        "competition": None if is_new else copy(competition),
        "kind": kind,
        "kinds": [(each, kinds.PURPOSES[each]) for each in offered],
        "awaits_ceiling": awaits_ceiling,
        "grades": [title for title in reversed(all_titles()) if is_grade(title)],
        "max_sections": MAX_SECTIONS,
        "today": timezone.localdate(),
    }
    template = "tournaments/competitions/competition_form.html"
    return form_page(request, form, submit, template, sections=sections, **context)


def _tell_of_copy(request: UserRequest, original: Competition, were: list[Section], sections: list[Section]) -> None:
    """A section is known by its name, whose years have moved on. Failing that, an unchanged list goes by its order."""
    shift, named = Shift.to_next(were[0].event.first_day, timezone.localdate()), {each.name: each for each in sections}
    names = {each.pk: shift.applied_to({"name": each.name})["name"] for each in were}
    in_order = dict(zip(names, sections, strict=True)) if len(were) == len(sections) else {}
    found = in_order | {key: named[name] for key, name in names.items() if name in named}
    competition_copied.send(
        Competition, actor=request.user, original=original, competition=sections[0].competition, sections=found
    )


def _fill(competition: Competition, form: CompetitionForm) -> None:
    for name in form.OWN:
        setattr(competition, name, form.cleaned_data[name])
    if file := form.cleaned_data["attachment"]:
        uploads.keep(competition.attachment, photos.without_metadata(file.read()))
        competition.attachment_name = file.name[-200:]
    elif form.cleaned_data.get("drops_attachment"):
        competition.attachment = competition.attachment_name = ""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.forms import ReasonForm
from federation.site.permissions import Can
from federation.web.inbox import offers_next
from federation.web.views import UserRequest, allowed, bind, form_page, pdf_download, saved
from titles.norms import queries
from titles.norms.display import announced_table, event_table
from titles.norms.documents import announcement_pdf
from titles.norms.entry_list import lines_as_read, read_entries
from titles.norms.models import Announcement, NormCalculation
from titles.norms.services import announcements, norms
from titles.rules.norms import measure
from tournaments.events.models import Event
from tournaments.events.queries import latest_report
from tournaments.reports.forms import EntryListForm


def _entry_list(event: Event) -> str:
    """It returns the draft report's players, or else those last announced."""
    lines = [(row.id, row.name, row.unit, row.sex) for row in latest_report(event).draft.rows]
    if not lines and (last := event.announcements.first()):
        lines = [(e.id, e.name, e.unit, "" if e.id else "F" if e.woman else "M") for e in last.entries]
    return "\n".join(", ".join(filter(None, line)) for line in lines)


@allowed()
def announce(request: UserRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    if not announcements.may_announce(request.user, event):
        raise PermissionDenied
    context = {"event": event, "obstacle": announcements.obstacle(event)}

    def submit(form: EntryListForm) -> str | HttpResponse:
        if not event.title_level:
            raise RefusalError(announcements.obstacle(event))
        text = form.cleaned_data["entries"]
        entries = read_entries(text, event.first_day)
        # Only a list whose figures were shown is announced.
        if "announce" in request.POST and request.POST.get("shown", "").split() == text.split():
            made = announcements.announce(request.user, event, entries)
            messages.success(request, _("The category is announced."))
            return made.get_absolute_url()
        preview = announcements.prepare(event, entries)
        shown = {"form": form, "announcement": preview, "scores": announced_table(preview), "shown": text}
        shown |= {"newer_list": announcements.newer_list(preview), "lines": lines_as_read(text, event.first_day)}
        return render(request, "titles/norms/announce.html", {**context, **shown})

    form = bind(EntryListForm, request, initial={"entries": _entry_list(event)})
    return form_page(request, form, submit, "titles/norms/announce.html", **context)


def _published(pk: int) -> Announcement:
    """Its address is printed, so it answers whatever has become of the event."""
    return get_object_or_404(Announcement.objects.select_related("event"), pk=pk)


def announcement(request: HttpRequest, pk: int) -> HttpResponse:
    found = _published(pk)
    context = {
        "announcement": found,
        "scores": announced_table(found),
        "standing": queries.announcement_of(found.event),
        "newer_list": announcements.newer_list(found),
    }
    return render(request, "titles/norms/announcement.html", context)


def print_announcement(request: HttpRequest, pk: int) -> HttpResponse:
    found = _published(pk)
    name = f"{found.event.code}-category-{found.number}"
    return pdf_download(request, lambda: (announcement_pdf(found), name), found.get_absolute_url())


@allowed(Can.DECIDE_TITLES)
@offers_next
def decide_category(request: UserRequest, pk: int) -> HttpResponse:
    calculation = get_object_or_404(NormCalculation, pk=pk, announcement__isnull=False)
    event, attempts = calculation.event, list(calculation.attempts.select_related("player", "title"))

    def submit(form: ReasonForm) -> str:
        norms.decide_category(request.user, calculation, "apply" in request.POST, form.cleaned_data["reason"])
        return saved(request, event.desk_url)

    players = len({attempt.player_id for attempt in attempts})
    otherwise = [(a, measure(a.measure.showing, calculation.played[a.title.code], event.rulebook)) for a in attempts]
    context = {
        "calculation": calculation,
        "is_open": queries.disputed_calculations().filter(pk=pk).exists(),
        "announced": event_table(event, calculation.standards.values(), players),
        "played": event_table(event, calculation.played.values(), players),
        "changes": [(attempt, other) for attempt, other in otherwise if other.is_norm != attempt.measure.is_norm],
    }
    return form_page(request, bind(ReasonForm, request), submit, "titles/norms/decide_category.html", **context)

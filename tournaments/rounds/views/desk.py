from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.checksums import checksum_of
from federation.core.errors import RefusalError
from federation.core.findings import Finding
from federation.core.forms import ReasonForm
from federation.web.panels import Panel
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved
from ratings.national.engine.records import System
from tournaments.competitions.queries import all_sections, conditions_of, entry_list
from tournaments.competitions.services import competitions
from tournaments.crosstable.tie_breaks import tie_breaks_of
from tournaments.events.models import Event
from tournaments.events.permissions import standing
from tournaments.events.queries import latest_report, was_ever_approved
from tournaments.pairing.records import contenders
from tournaments.reports.assessment.result import Assessment
from tournaments.reports.display.standings import TIE_BREAKS
from tournaments.reports.signals import draft_panels
from tournaments.rounds import hall_tables, pairings
from tournaments.rounds.forms import DrawForm, SettingsForm, StarterForm
from tournaments.rounds.models import Play, Starter
from tournaments.rounds.scoresheet import Scoresheet
from tournaments.rounds.services import files, rounds, starters
from tournaments.rounds.services import sections as service_sections


def play_for(request: UserRequest, pk: int, editing: bool = True) -> tuple[Play, bool]:
    """It also says whether this user may change it."""
    section = get_object_or_404(all_sections(), pk=pk)
    edits = standing(request.user, section.event).edits
    if not (edits or (not editing and competitions.works_at(request.user, section.competition))):
        raise PermissionDenied
    return service_sections.play_of(section), edits


def posted_number(request: UserRequest, name: str) -> int:
    text = request.POST.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else -1


def _act(request: UserRequest, play: Play) -> HttpResponse:
    """It handles the page's buttons, each by its name."""
    user, section, posted, seen = request.user, play.section, request.POST, request.POST.get("seen", "")

    def draw() -> None:
        if not (form := DrawForm(posted)).is_valid():
            raise RefusalError(_("The server could not read this change."))
        starters.draw_numbers(user, section, **form.cleaned_data)

    def number(name: str) -> int:
        return posted_number(request, name)

    actions: dict[str, Callable[[], object]] = {
        "draw": draw,
        "late": lambda: starters.add_late(user, get_object_or_404(section.entries, pk=number("late"))),
        "pair": lambda: rounds.pair(user, section, number("pair"), "allow_repeats" in posted),
        "swap": lambda: rounds.swap_players(user, section, seen, number("one"), number("other")),
        "colours": lambda: rounds.swap_colours(user, section, seen, number("colours")),
        "discard": lambda: rounds.discard(user, section, seen),
        "publish": lambda: rounds.publish(user, section, seen),
        "finish": lambda: service_sections.finish(user, section),
        "from_draft": lambda: files.publish_draft(user, section, number("from_draft")),
    }
    name = next((name for name in actions if name in posted), "draw")
    done = dict.fromkeys(("publish", "from_draft"), _("The round is public."))
    done["late"] = _("Added, from the next round that is paired. A pairing that was not yet published is discarded.")
    return perform(request, actions[name], done.get(name, ""), play.desk_url, [play.version])


@allowed()
def overview(request: UserRequest, pk: int) -> HttpResponse:
    play, edits = play_for(request, pk, editing=request.method == "POST")
    if request.method == "POST":
        return _act(request, play)
    sheet, section, obstacle = Scoresheet(play), play.section, service_sections.obstacle(play.event)
    present = section.entries.filter(checked_in=True).count()
    waiting = starters.without_a_number(play) if sheet.starters and not play.is_from_files else ()
    barred = {} if play.is_from_files else _barred_without_a_number(sheet)
    context = {
        "play": play,
        "sheet": sheet,
        "obstacle": obstacle,
        "is_over": service_sections.is_over(sheet),
        "edits": edits and not obstacle,
        "report": latest_report(play.event),
        "draw_form": DrawForm(initial={"checked_in_only": bool(present)}),
        "present": present,
        "entered": section.entries.count(),
        "waiting": [entry for entry in waiting if entry.pk not in barred],
        "barred": [*((sheet.starters[no].name, why) for no, why in sheet.bars.items()), *barred.values()],
        "conditions": conditions_of(section),
        "decides_on": checksum_of([play.version]),
        "rounds": [(each, len(sheet.pending(each.number))) for each in reversed(sheet.rounds)],
        "no_pairing": rounds.obstacle_to_pairing(sheet),
        "is_swiss": play.pairs_as is System.SWISS,
        "tie_breaks": [TIE_BREAKS[key] for key in tie_breaks_of(sheet.draft, play.pairs_as)],
    }
    return render(request, "tournaments/rounds/play.html", context | (_proposal(sheet) if sheet.proposed else {}))


def _barred_without_a_number(sheet: Scoresheet) -> dict[int, tuple[str, Finding]]:
    drawn = {starter.entry_id for starter in sheet.starters.values()}
    return {
        entry.pk: (player.name, verdict.refusal)
        for entry, player, verdict in entry_list(sheet.play.section)
        if verdict.is_barred and verdict.refusal and entry.pk not in drawn
    }


def _proposal(sheet: Scoresheet) -> dict[str, Any]:
    assert sheet.proposed
    draft = sheet.team_matches[0] if sheet.play.is_for_teams else sheet.draft
    colours = {"r": _("Red"), "b": _("Black")}
    seats = {
        each.no: {"no": each.no, "name": sheet.names[each.no], "points": f"{each.score / 2:g}"}
        | {"colours": " ".join(colours[colour] for colour in each.colours[-6:])}
        for each in contenders(draft)
    }
    hall_tables.seat(sheet.play, sheet.proposed)
    numbered = (each for each in zip(sheet.proposed.hall_tables, sheet.proposed.tables, strict=True) if each[1])
    paired = {no for pair in sheet.proposed.pairs for no in pair}
    return {
        "tables": [(table, seats[red], seats.get(black)) for table, (red, black) in numbered],
        "seats": [seat for no, seat in seats.items() if no in paired],
        "left_out": [
            seat for no, seat in seats.items() if no not in paired and sheet.play.system is not System.KNOCKOUT
        ],
        "short_teams": pairings.short_teams(sheet, sheet.proposed),
        "warnings": pairings.warnings_of(sheet, sheet.proposed),
    }


@allowed()
def settings(request: UserRequest, pk: int) -> HttpResponse:
    play, _edits = play_for(request, pk)

    def submit(form: SettingsForm) -> str:
        if service_sections.save_settings(request.user, form.instance):
            messages.warning(
                request, _("The next round was paired before this change and is not published, so pair it again.")
            )
        if form.cleaned_data.get("for_all"):
            sections = _(", ").join(map(str, service_sections.share_settings(request.user, form.instance)))
            messages.success(request, _("Also set for: %s.") % sections)
        return saved(request, play.desk_url)

    form = bind(
        SettingsForm, request, instance=play, has_others=bool(service_sections.not_begun_beside(request.user, play))
    )
    return form_page(request, form, submit, title=_("Pairing and tie-breaks"), intro=play.event.name)


@allowed()
def starter(request: UserRequest, pk: int, no: int) -> HttpResponse:
    play, _edits = play_for(request, pk)
    sheet = Scoresheet(play)
    found = get_object_or_404(Starter, play=play.pk, no=no)

    def submit(form: StarterForm) -> str:
        starters.save_starter(request.user, form.instance)
        if sheet.proposed and not play.rounds.filter(is_published=False).exists():
            messages.warning(
                request, _("The next round was paired before this change and is not published, so pair it again.")
            )
        if found.is_withdrawn and any(found in (board.red, board.black) for board in sheet.pending()):
            messages.warning(request, _("This player has a game without a result. Enter it, as a forfeit if need be."))
        return saved(request, play.desk_url)

    form = bind(StarterForm, request, instance=found, next_round=sheet.next_round, planned_rounds=sheet.planned_rounds)
    return form_page(request, form, submit, title=f"{no} {found.name}", intro=play.event.name)


@allowed()
def undo(request: UserRequest, pk: int) -> HttpResponse:
    play, _edits = play_for(request, pk)
    sheet = Scoresheet(play)
    if not sheet.rounds:
        raise Http404
    last = sheet.rounds[-1].number

    def submit(form: ReasonForm) -> str:
        rounds.undo(request.user, play.section, posted_number(request, "seen"), form.cleaned_data["reason"])
        return saved(request, reverse("play", args=[pk]))

    entered = sum(bool(board.outcome and board.black) for board in sheet.boards[last])
    context = {"play": play, "round": last, "entered": entered, "title": _("Undo round %s") % last}
    return form_page(request, bind(ReasonForm, request), submit, "tournaments/rounds/undo.html", **context)


@draft_panels.register()
def unpublished_panel(event: Event, assessment: Assessment) -> Panel | None:
    """An upload ends in the grid, one step short of the parents' pages."""
    play = Play.objects.filter(section__event=event, is_from_files=True).first()
    if play and not was_ever_approved(event) and files.has_unpublished_games(play, assessment.draft):
        return Panel("tournaments/rounds/unpublished.html", {"play": play})
    return None

"""The door: check-in across the sections, walk-ins, and moves to another section."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.register.models import Player
from federation.register.queries.players import find_players
from federation.site.public_url import qr_codes
from federation.site.public_url.queries import reachable_url
from federation.web.views import UserRequest, allowed, bind, form_page, number_in, page_of
from tournaments.competitions.models import Competition, Entry
from tournaments.competitions.queries import all_entries, sections_on
from tournaments.competitions.services import competitions, entries
from tournaments.competitions.views.base import competition_for
from tournaments.entering.queries import portraits
from tournaments.entering.services.answers import Viewer
from tournaments.hall import queries
from tournaments.hall.forms import SectionForm, WalkInForm
from tournaments.hall.services import check_in as services

ON_A_PAGE, OF_THE_REGISTER = 60, 8


def _found(request: HttpRequest, competition: Competition) -> list[Entry]:
    found, section = queries.find_entries(competition, request.GET.get("q", "")[:200]), number_in(request, "section", 0)
    return [
        each for each in found if section in (0, each.section_id) and not ("absent" in request.GET and each.checked_in)
    ]


def _who(entry: Entry) -> str:
    return " · ".join(filter(None, [entry.person.name, entry.section.name]))


def _act(request: UserRequest, competition: Competition) -> str:
    """A pass that is scanned into the search box is checked in at once."""
    user, posted = request.user, request.POST
    if "q" in posted and not queries.pass_number(posted["q"]):
        return reverse("check_in", args=[competition.pk], query={"q": posted["q"][:200]})
    if "q" in posted:
        found = queries.find_entries(competition, posted["q"])
        if not found:
            messages.error(request, _("This pass is not for this competition, or its entry was withdrawn."))
        elif services.check_in(user, competition, [found[0].pk]):
            messages.success(request, _("Checked in: %s.") % _who(found[0]))
        else:
            messages.warning(request, _("Already checked in: %s.") % _who(found[0]))
        return request.path
    present = "absent" not in posted
    asked = posted.get("present" if present else "absent", "").split(",")
    keys = [int(each) for each in asked if each.isascii() and each.isdigit() and len(each) < 10]
    if len(changed := services.check_in(user, competition, keys, present)) > 1:
        messages.success(request, _("Players checked in: %s.") % len(changed))
        return request.get_full_path()
    return f"{request.get_full_path()}#entry-{keys[0] if keys else ''}"


@allowed()
def check_in(request: UserRequest, pk: int) -> HttpResponse:
    competition, query = competition_for(request, pk), request.GET.get("q", "").strip()[:200]
    if request.method == "POST":
        return redirect(_act(request, competition))
    found, runs = _found(request, competition), competitions.runs(request.user, competition)
    counts = {"entered": Count("entries"), "present": Count("entries", filter=Q(entries__checked_in=True))}
    sections = list(sections_on(competition).annotate(**counts).values("pk", "name", *counts))
    entered = {each.person.pk for each in queries.find_entries(competition, query)} if query else set()
    others = find_players(query, OF_THE_REGISTER) if runs and query and not queries.pass_number(query) else []
    context = {
        "competition": competition,
        "query": query,
        "page": page_of(request, found, ON_A_PAGE),
        "absent": [each.pk for each in found if not each.checked_in],
        "sections": sections,
        "chosen": number_in(request, "section", 0),
        **{name: sum(each[name] for each in sections) for name in counts},
        "runs": runs,
        "others": [player for player in others if player.pk not in entered],
    }
    return render(request, "tournaments/hall/check_in.html", context)


def _at_the_door(entry: Entry) -> str:
    return reverse("check_in", args=[entry.competition_id], query={"q": f"#{entry.pk}"})


@allowed()
def walk_in(request: UserRequest, pk: int) -> HttpResponse:
    competition, asked = competition_for(request, pk, runs=True), request.GET.get("player")
    player = get_object_or_404(Player, public_id=asked).kept if asked else None

    def submit(form: WalkInForm) -> str:
        entry = services.walk_in(request.user, form.entry, form.cleaned_data.get("is_another", False))
        messages.success(request, _("Checked in: %s.") % _who(entry))
        return _at_the_door(entry)

    form = bind(
        WalkInForm, request, competition=competition, player=player, initial={"name": request.GET.get("name", "")}
    )
    intro = (
        f"{player.name} · {player.unit} · {player.public_id}"
        if player
        else _("A newcomer, who is not in the register.")
    )
    return form_page(request, form, submit, title=_("Walk-in"), intro=intro, button=_("Enter and check in"))


@allowed()
def move(request: UserRequest, pk: int, entry_pk: int) -> HttpResponse:
    competition = competition_for(request, pk, runs=True)
    entry = get_object_or_404(all_entries(), competition=competition, pk=entry_pk)

    def submit(form: SectionForm) -> str:
        entries.move(request.user, entry, form.cleaned_data["section"])
        messages.success(request, _("Moved: %s.") % _who(entry))
        return _at_the_door(entry)

    form = bind(SectionForm, request, sections=sections_on(competition).exclude(pk=entry.section_id))
    intro = _("%s. A player who has a start number gives it up, and forfeits any game that is already paired.") % _who(
        entry
    )
    return form_page(request, form, submit, title=_("Move to another section"), intro=intro)


def entry_pass(request: HttpRequest, pk: int) -> HttpResponse:
    """A pass's code leads an arbiter to its check-in, the family to the pass, and anyone else to the live card."""
    entry, user = get_object_or_404(all_entries().select_related("section__event"), pk=pk), request.user
    if isinstance(user, User) and competitions.works_at(user, entry.competition):
        return redirect(_at_the_door(entry))
    if not isinstance(user, User) or not entries.is_own(user, entry):
        return redirect("entry_card", pk)
    portrait = next((each for each in portraits().filter(entry=entry) if Viewer(user, entry).sees(each)), None)
    return render(request, "tournaments/hall/pass.html", {"entry": entry, "portrait": portrait})


def pass_code(request: HttpRequest, pk: int) -> HttpResponse:
    url = reachable_url(request) + reverse("entry_pass", args=[pk])
    return HttpResponse(qr_codes.svg(url), content_type="image/svg+xml")

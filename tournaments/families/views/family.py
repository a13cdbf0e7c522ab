"""The family's page is all that a parent or a player needs of the site."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import prefetch_related_objects
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from federation.core.models import User
from federation.core.names import name_key
from federation.register.models import Player
from federation.site.switches import is_on
from federation.web.views import UserRequest, allowed, bind, form_page, page_of, saved
from ratings.ladder.models import Ticket
from ratings.national.models import ListEntry
from ratings.national.queries import current_revisions
from ratings.pools.models import Rating
from ratings.pools.queries import players as player_queries
from tournaments.competitions.models import Entry, SignupRequest
from tournaments.competitions.services import entry_requests
from tournaments.competitions.signals import family_panels
from tournaments.families import queries
from tournaments.families.forms import ClubChoiceForm
from tournaments.families.services import clubs
from tournaments.families.signals import child_panels

MESSAGES_A_PAGE = 10


def _is_own(user: User, people: Sequence[Player | SignupRequest]) -> bool:
    """An account that has only a player of its own name is no parent's."""
    return {name_key(each.name) for each in people} == {name_key(user.name)}


def _ratings(players: Sequence[Player]) -> dict[int, list[tuple[str, int]]]:
    found: dict[int, list[tuple[str, int]]] = defaultdict(list)
    if is_on("national") and (latest := current_revisions().last()):
        for entry in ListEntry.objects.filter(revision=latest, player__in=players):
            found[entry.player_id] += [(_("Rating"), entry.rating)] if entry.rating else []
    for each in Rating.objects.filter(player__in=players).order_by("-pool") if is_on("open") else ():
        found[each.player_id].append((each.get_pool_display(), each.rating))
    return found


def _children(players: Sequence[Player]) -> list[dict[str, Any]]:
    prefetch_related_objects(list(players), "club")
    keys, entries = [player.pk for player in players], queries.coming_entries(players, Entry.objects.all())
    grades, ratings, sections = player_queries.grades(keys), _ratings(players), queries.open_sections(players, entries)
    seated = Ticket.objects.filter(member__in=keys, room__is_site=False).select_related("room")
    rooms = {ticket.member_id: ticket.room for ticket in seated} if is_on("ladder") else {}
    panels = [source(players) for source in child_panels.switched_on()]
    return [
        {
            "player": player,
            "grade": grades[player.pk],
            "ratings": ratings[player.pk],
            "entries": entries[player.pk],
            "sections": sections[player.pk],
            "room": rooms.get(player.pk),
            "panels": [each[player.pk] for each in panels if player.pk in each],
        }
        for player in players
    ]


@never_cache
@allowed()
def family(request: UserRequest) -> HttpResponse:
    players, sent = player_queries.players_of(request.user), queries.unsettled_requests(request.user)
    context = {
        "title": _("My page") if _is_own(request.user, [*players, *sent]) else _("My children"),
        "children": _children(players) if players else [],
        "sent": sent,
        "panels": family_panels.collect(request),
        "requests": entry_requests.for_family(request.user) if players else (),
        "page": page_of(request, request.user.notices.all(), MESSAGES_A_PAGE),
    }
    return render(request, "tournaments/families/family.html", context)


@allowed()
def change_club(request: UserRequest, public_id: str) -> HttpResponse:
    if (player := player_queries.player_of(request.user, public_id)) is None:
        raise Http404

    def submit(form: ClubChoiceForm) -> str:
        clubs.change_club(request.user, player, form.cleaned_data["club"])
        return saved(request, reverse("family"))

    form = bind(ClubChoiceForm, request, initial={"club": player.club_id})
    return form_page(request, form, submit, title=_("Change the club or school"), intro=player.name)

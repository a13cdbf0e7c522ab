"""The path from a competition's page: the child, and then the section with the questions."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from csp.constants import SELF
from csp.decorators import csp_update
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import name_key
from federation.register.models import Player, Unit
from federation.web.views import bind, form_page
from ratings.pools.queries.players import with_aliases
from tournaments.competitions.models import Competition, Entry, Section, SignupRequest
from tournaments.competitions.queries import sections_before_draw, sections_on
from tournaments.competitions.signals import last_steps
from tournaments.competitions.views.public import require_public
from tournaments.entering import queries
from tournaments.entering.forms.entering import ChildForm, EntryForm
from tournaments.entering.models import Place
from tournaments.entering.services import entering
from tournaments.entering.services.entering import Child
from tournaments.entering.views import accounts
from tournaments.families.services import consent

DRAFT = "child_to_enter"  # The session keeps the first step, through a login too.
DRAFTED = ("name", "sex", "birth_date", "unit", "grade", "guardian", "consents", "notice")

opens_photos: Callable[[Any], Any] = csp_update({"img-src": [SELF, "blob:"]})  # photo.js opens the chosen file.


def _competition(request: HttpRequest, pk: int) -> Competition:
    found = get_object_or_404(Competition, pk=pk)
    require_public(request, found, (each.event for each in found.sections.select_related("event")))
    return found


def _closed(request: HttpRequest, competition: Competition) -> HttpResponse:
    messages.error(request, _("Entries are closed."))
    return redirect(competition)


def next_step(place: Place) -> str:
    steps = (source(place) for source in last_steps.all()) if isinstance(place, Entry) else ()
    return next(filter(None, steps), place.get_absolute_url())


def _query(child: Child) -> dict[str, Any]:
    if isinstance(child, Player):
        return {"player": child.public_id}
    return {"signup": child.pk} if child.pk else {"new": 1}


@never_cache
def child(request: HttpRequest, pk: int) -> HttpResponse:
    competition, notice = _competition(request, pk), consent.notice()
    if not (sections := entering.open_sections(competition)):
        return _closed(request, competition)
    next_url, has_account = reverse("enter", args=[pk], query={"new": 1}), request.user.is_authenticated

    def submit(form: ChildForm) -> str | HttpResponse:
        accounts.require_same_notice(request, notice)
        refusals = [each.verdict.refusal for each in entering.offers(User(), sections, form.child)]
        if all(refusals):
            raise RefusalError(_("This player meets no conditions of entry."), [each for each in refusals if each][:3])
        accounts.count_try(request, form, "entering")
        request.session[DRAFT] = {name: request.POST.get(name, "") for name in DRAFTED}
        if response := accounts.login_first(request, form, next_url):
            return response
        if not has_account:
            entering.add_family_account(user := accounts.account_of(request, form))
            accounts.log_in(request, user)
        return next_url

    initial = request.session.get(DRAFT) or _likely(request, sections)
    form = bind(ChildForm, request, sections=sections, has_account=has_account, initial=initial)
    return form_page(request, form, submit, "tournaments/entering/child.html", competition=competition, notice=notice)


def _likely(request: HttpRequest, sections: Sequence[Section]) -> dict[str, Any]:
    if last := SignupRequest.objects.filter(user=request.user.pk or 0).first():
        return {"unit": last.unit_id, "guardian": last.guardian}
    units = Unit.objects.values_list("pk", flat=True)[:2]
    return {"unit": sections[0].event.host_id or (units[0] if len(units) == 1 else None)}


def _drafted_child(request: HttpRequest, sections: Sequence[Section], children: Sequence[Child]) -> Child | None:
    """Someone who typed in a child that the account already has gets that one."""
    draft = request.session.get(DRAFT, {})
    form = ChildForm(draft, sections=sections, has_account=True)
    if not form.is_valid() or (draft["notice"] or "0") != str(consent.notice().pk or 0):
        return None
    return next((each for each in children if name_key(each.name) == name_key(form.child.name)), form.child)


def _places(competition: Competition, children: Sequence[Child]) -> dict[Child, Place]:
    if not children:
        return {}
    whose = with_aliases(each.pk for each in children if isinstance(each, Player))
    players = {each.pk: each for each in children if isinstance(each, Player)}
    signups = {each.pk: each for each in children if isinstance(each, SignupRequest)}
    waiting = competition.waiting.filter(section__in=sections_before_draw())
    found: dict[Child, Place] = {}
    for rows in (waiting, competition.entries.filter(section__in=sections_on(competition))):
        found |= {players[whose[each.player_id or 0]]: each for each in rows.filter(player__in=whose)}
        found |= {signups[each.signup_id or 0]: each for each in rows.filter(signup__in=signups)}
    return found


@never_cache
@opens_photos
def enter(request: HttpRequest, pk: int) -> HttpResponse:
    competition, user = _competition(request, pk), request.user
    if not (sections := entering.open_sections(competition)):
        return _closed(request, competition)
    if not isinstance(user, User):
        return redirect("enter_child", pk)
    children = entering.children_of(user)
    places, asked = _places(competition, children), {k: v for k, v in request.GET.items() if k in ("player", "signup")}
    if "new" in request.GET:
        chosen = _drafted_child(request, sections, children)
    elif asked:
        chosen = next((each for each in children if {k: str(v) for k, v in _query(each).items()} == asked), None)
        if chosen is None and "player" in asked:
            raise Http404
        if chosen is None:  # Staff have decided the sign-up meanwhile.
            return redirect("enter", pk)
    else:
        chosen = min(children, key=lambda each: each in places, default=None)
    if chosen is None:
        return redirect("enter_child", pk)
    offers, questions = entering.offers(user, sections, chosen), queries.questions_of(competition)
    required = [each for each in questions if each.is_required]
    form = bind(EntryForm, request, child=chosen, offers=offers, questions=questions, required=required)

    def submit(form: EntryForm) -> str:
        data, file = form.cleaned_data, form.cleaned_data.get("certificate")
        stated = {"alias": data.get("alias", ""), "born": data.get("birth_date"), "certificate": file and file.read()}
        for each in offers:
            if each.section == form.chosen and each.verdict.refusal:
                raise RefusalError(_("The conditions of entry don't admit %s.") % chosen, [each.verdict.refusal])
        place = entering.enter(user, form.chosen, copy(chosen), form.given, **stated)
        request.session.pop(DRAFT, None)
        messages.success(request, _("You are entered.") if isinstance(place, Entry) else "")
        return next_step(place)

    tabs = [(each, reverse("enter", args=[pk], query=_query(each))) for each in children]
    context = {
        "competition": competition,
        "child": chosen,
        "is_unverified": isinstance(chosen, SignupRequest),
        "place": places.get(chosen) if chosen.pk else None,
        "action": reverse("enter", args=[pk], query=_query(chosen)),
        "tabs": tabs,
        "refused": [each for each in offers if each.verdict.refusal],
    }
    return form_page(request, form, submit, "tournaments/entering/enter.html", decides_on=form.declarations, **context)

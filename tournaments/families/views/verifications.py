"""Staff and units' officers decide sign-ups here, and staff correct a wrong verification."""

import re

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.accounts.models import Claim
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.register.queries.players import find_players
from federation.site.permissions import Can, can
from federation.web.inbox import offers_next
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, bind, form_page, saved
from ratings.pools.models import Profile
from ratings.pools.queries import players as player_queries
from ratings.pools.queries import starts
from tournaments.competitions.models import SignupRequest
from tournaments.corrections import wording
from tournaments.families import queries
from tournaments.families.forms import PrivacyNoticeForm, VerificationCorrectionForm, VerificationForm
from tournaments.families.services import consent, signups, verifications
from tournaments.families.views.tables import SignupTable

SHOWN = 10
CHOICE = re.compile(r"([0-9]{1,18}):([0-9]{1,18})")


@allowed()
def queue(request: UserRequest) -> HttpResponse:
    table = SignupTable(request, queries.decided_by(request.user).order_by("pk"))
    return table_page(request, table, "tournaments/families/queue.html", title=_("Sign-ups"))


@allowed()
@offers_next
def review(request: UserRequest, pk: int) -> HttpResponse:
    found, query = get_object_or_404(queries.decided_by(request.user), pk=pk), request.GET.get("q", "")[:100]
    is_settled = found.player is not None or not can(request.user, Can.VERIFY_GRADES)  # who it is, that is
    players = signups.candidates(found)
    players = players[:1] if is_settled else list(dict.fromkeys([*find_players(query, SHOWN), *players]))

    def submit(form: VerificationForm) -> str:
        data = form.cleaned_data
        if "refuse" in request.POST:
            signups.refuse(request.user, found, data["reason"])
        elif "ask_again" in request.POST:
            signups.ask_again(request.user, found, data["reason"])
        elif data["player"]:
            signups.verify(request.user, found, form.players.get(data["player"]), data["grade"], data["reason"])
        else:
            raise RefusalError(_("Say who this is: a player of the register, or a new one."))
        return saved(request, reverse("grade_queue"))

    keys, rules = [player.pk for player in players], player_queries.rulebook_on().rules
    grades, profiles = player_queries.grades(keys), starts.profiles(keys, rules)
    others = Claim.objects.filter(player__in=keys, state=Claim.State.CONFIRMED).exclude(user=found.user)
    taken = set(others.values_list("player", flat=True))
    context = {
        "certificate": found,
        "query": query,
        "is_settled": is_settled,
        "history": audit.history(found),
        "candidates": [
            {"player": player, "grade": grades[player.pk], "has_account": player.pk in taken}
            | {"start": profiles[player.pk].start, "is_fixed": profiles[player.pk].source != Profile.Source.NONE}
            for player in players
        ],
    }
    is_named = bool(players) and (is_settled or players[0].public_id == found.stated_id)
    initial = {"grade": found.grade, "player": players[0].pk if is_named else None}
    form = bind(VerificationForm, request, candidates=players, initial=initial)
    return form_page(request, form, submit, "tournaments/families/review.html", decides_on=[found, players], **context)


@require_POST
@allowed(Can.VERIFY_GRADES)
@offers_next
def verify_batch(request: UserRequest) -> HttpResponse:
    ticked = (CHOICE.fullmatch(each) for each in request.POST.getlist("chosen"))
    seen = {int(found[1]): int(found[2]) for found in ticked if found}
    chosen = [(each, seen[each.pk]) for each in SignupRequest.objects.filter(pk__in=seen).order_by("pk")]
    refused = verifications.verify_batch(request.user, chosen)
    if len(refused) < len(chosen):
        messages.success(request, _("Sign-ups verified: %s.") % (len(chosen) - len(refused)))
    faults = "\n".join(f"{certificate.name}: {refusal}" for certificate, refusal in refused)
    messages.error(request, faults if chosen else _("Nothing is ticked."))
    return redirect("grade_queue")


@allowed(Can.VERIFY_GRADES)
def correct(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(SignupRequest, pk=pk)

    def submit(form: VerificationCorrectionForm) -> str | HttpResponse:
        correction = verifications.VerificationCorrection(**form.cleaned_data)
        if request.POST.get("confirm") == form.choices_made:
            verifications.correct(request.user, found, correction)
            return saved(request, reverse("review_grade", args=[pk]))
        preview = verifications.preview(request.user, found, correction)
        holdings = list(wording.holdings(preview.gained, preview.lost))
        return render(
            request,
            "tournaments/families/correction.html",
            {"form": form, "certificate": found, "preview": preview, "holdings": holdings},
        )

    initial = {"grade": found.grade, "moves_start": verifications.fixed_the_start(found)}
    form = bind(VerificationCorrectionForm, request, initial=initial)
    return form_page(request, form, submit, "tournaments/families/correction.html", certificate=found)


@allowed(Can.VERIFY_GRADES)
def edit_notice(request: UserRequest) -> HttpResponse:
    def submit(form: PrivacyNoticeForm) -> str:
        consent.change_notice(request.user, form.cleaned_data["text"])
        return saved(request, reverse("grade_queue"))

    form = bind(PrivacyNoticeForm, request, initial={"text": consent.notice().text})
    intro = _("Each consent keeps the wording that was shown when it was given.")
    return form_page(request, form, submit, title=_("Change the privacy notice"), intro=intro)

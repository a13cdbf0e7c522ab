"""This module covers staff's pages for a batch of sign-ups, a wrong verification, and the privacy notice."""

import re

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, bind, form_page, saved
from tournaments.competitions.models import SignupRequest
from tournaments.corrections import wording
from tournaments.families.forms import PrivacyNoticeForm, VerificationCorrectionForm
from tournaments.families.services import consent, verifications

CHOICE = re.compile(r"([0-9]{1,18}):([0-9]{1,18})")


@require_POST
@allowed(Can.VERIFY_GRADES)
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

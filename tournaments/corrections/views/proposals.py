"""These forms propose a correction. Each leads to its effect, and none changes an input."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.core.errors import RefusalError
from federation.core.forms import ReasonForm
from federation.core.wording import in_words
from federation.register.models import Award, Player, Sex
from federation.rulebook.edits import edited
from federation.rulebook.forms import RulebookForm
from federation.rulebook.models import RULES_JSON
from federation.rulebook.queries import rulebook_for
from federation.rulebook.views import rulebook_page
from federation.site.permissions import Can
from federation.web.views import Form, UserRequest, allowed, bind, form_page
from ratings.national.closing.services.opening import opening_standing
from ratings.national.queries import current_revisions
from tournaments.corrections.forms import AwardCorrectionForm, OpeningForm, VoidForm
from tournaments.corrections.models import Correction
from tournaments.corrections.services import previewing
from tournaments.events.models import Event
from tournaments.events.queries import approved_report
from tournaments.events.views.base import report_for
from tournaments.reports.forms import ApprovalForm

Kind = Correction.Kind
PUBLIC_REASONS = (Kind.OPENING, Kind.MERGE, Kind.UNMERGE)  # in the notices of the lists that they revise


def proposal_page(
    request: UserRequest,
    form: Form,
    correction: Correction,
    arguments: Callable[[Form], dict[str, Any]] = lambda _form: {},
    **context: Any,
) -> HttpResponse:
    def submit(form: Form) -> str:
        correction.arguments, correction.reason = arguments(form), form.cleaned_data["reason"]
        return previewing.propose(request.user, correction).get_absolute_url()

    if correction.kind in PUBLIC_REASONS:
        form.fields["reason"].help_text = _("The public reads it.")
    return form_page(request, form, submit, title=correction.get_kind_display(), button=_("See the effect"), **context)


def own_record(pk: int) -> Player:
    return get_object_or_404(Player.objects.select_related("unit"), pk=pk, merged_into=None)


def _named(player: Player) -> str:
    return f"{player} · {player.public_id} · {player.unit}"


@require_POST
@allowed(Can.REVIEW_REPORTS)
def approval(request: UserRequest, pk: int, number: int) -> HttpResponse:
    report, _standing = report_for(request, pk, number)
    form = ApprovalForm(request.POST)
    arguments: dict[str, Any] = {
        "report": report.pk,
        **(form.cleaned_data if form.is_valid() else {"acknowledged": ""}),
    }
    if (approved := approved_report(report.event)) and approved.result:
        for side, source in (("before", approved.result), ("after", report.stated_event)):
            arguments[side] = {"first_day": source.first_day, "last_day": source.last_day}
    reason = report.correction_reason or _("The report came after its list was published.")
    try:
        proposed = Correction(kind=Kind.REPORT, event=report.event, arguments=arguments, reason=reason)
        return redirect(previewing.propose(request.user, proposed))
    except RefusalError as refusal:
        messages.error(request, "\n".join([str(refusal), *map(in_words, refusal.findings[:10])]))
        return redirect(report.event.desk_url)


@allowed(Can.REVIEW_REPORTS)
def void(request: UserRequest, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    return proposal_page(request, bind(VoidForm, request), Correction(kind=Kind.VOID, event=event), intro=event.name)


@allowed(Can.EDIT_REGISTER)
def sex(request: UserRequest, pk: int) -> HttpResponse:
    player = own_record(pk)
    other = Sex.MAN if player.is_woman else Sex.WOMAN
    return proposal_page(
        request,
        bind(ReasonForm, request),
        Correction(kind=Kind.SEX, player=player),
        lambda _form: {"before": {"sex": player.sex}, "after": {"sex": other.value}},
        intro=f"{_named(player)} · {player.get_sex_display()} → {other.label}",
    )


@allowed(Can.CLOSE_PERIODS)
def opening_row(request: UserRequest, pk: int) -> HttpResponse:
    player, imported = own_record(pk), current_revisions().first()
    before = opening_standing(player)
    return proposal_page(
        request,
        bind(OpeningForm, request, standing=before),
        Correction(kind=Kind.OPENING, player=player),
        lambda form: {"before": before._asdict() if before.peak else {}, "after": form.standing._asdict()},
        intro=f"{_named(player)} · {imported.list_name if imported else ''}",
    )


@allowed(Can.DECIDE_TITLES)
def award(request: UserRequest, pk: int, award_pk: int | None = None) -> HttpResponse:
    """Without `award_pk`, it adds one that was left out."""
    player = own_record(pk)
    held = get_object_or_404(player.awards, pk=award_pk, revoked_on=None) if award_pk else None
    before = {"title": held.title.code, "awarded_on": held.awarded_on, "basis": held.basis} if held else {}

    def arguments(form: AwardCorrectionForm) -> dict[str, Any]:
        given = form.cleaned_data
        after = {"title": given["title"].code, "awarded_on": given["awarded_on"], "basis": given["basis"]}
        return {"award": award_pk, "before": before, "after": {} if given.get("revoke") else after}

    form = bind(AwardCorrectionForm, request, award=held, initial=before or {"basis": Award.Basis.PLACING})
    return proposal_page(request, form, Correction(kind=Kind.AWARD, player=player), arguments, intro=_named(player))


@allowed(Can.EDIT_RULEBOOK)
def rulebook(request: UserRequest) -> HttpResponse:
    def submit(form: RulebookForm) -> str:
        first = form.cleaned_data["first_list"]
        rules = rulebook_for(first).rules
        before, after = (RULES_JSON.dump_python(each, mode="json") for each in (rules, edited(rules, form.edit)))
        arguments = {"list": first.name, "before": before, "after": after}
        proposed = Correction(kind=Kind.RULEBOOK, arguments=arguments, reason=form.cleaned_data["reason"])
        return previewing.propose(request.user, proposed).get_absolute_url()

    return rulebook_page(request, submit)

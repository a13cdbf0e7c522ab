from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from federation.accounts import permissions as account_permissions
from federation.accounts.permissions import represents
from federation.audit import services as audit
from federation.core import uploads
from federation.register.models import Player, Title
from federation.site.permissions import Can, can
from federation.web.submissions.merging import OPENED
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, bind, download, form_page, pdf_download, perform, saved
from titles.applications import permissions, queries
from titles.applications.documents import application_pdf
from titles.applications.forms import ApplicationForm, DecisionForm
from titles.applications.models import Application, Attachment
from titles.applications.progress import TitleProgress
from titles.applications.services import applications
from titles.applications.tables import ApplicationTable
from titles.norms.models import Norm
from titles.norms.queries import rules_on, standing_norms
from titles.rules.standards import NORM_TITLES


def _visible(request: UserRequest, pk: int) -> Application:
    return get_object_or_404(queries.with_evidence(permissions.visible_applications(request.user)), pk=pk)


@allowed()
def application_list(request: UserRequest) -> HttpResponse:
    found = permissions.visible_applications(request.user).select_related("player", "title", "unit")
    return table_page(request, ApplicationTable(request, found), title=_("Applications"))


@allowed()
def apply(request: UserRequest, public_id: str, code: str) -> HttpResponse:
    player = get_object_or_404(Player, public_id=public_id)
    title = get_object_or_404(Title, Q(for_women=False) | Q(for_women=player.is_woman), code=code, code__in=NORM_TITLES)
    if not represents(request.user, player):
        raise PermissionDenied
    if in_hand := player.applications.filter(title=title, event=None, state__in=Application.OPEN).first():
        if in_hand.state in Application.EDITABLE and OPENED in request.POST:
            return _edit(request, in_hand)  # a colleague began it meanwhile, and the two are merged
        _hand_back(request, _("An application for this title is already in hand."))
        return redirect(in_hand)
    return _edit(request, Application(player=player, title=title, unit=player.unit, contact=request.user.email))


@allowed()
def application(request: UserRequest, pk: int) -> HttpResponse:
    found = _visible(request, pk)
    represents = account_permissions.represents(request.user, found.player)
    if represents and found.state in Application.EDITABLE:
        return _edit(request, found)
    if represents:
        _hand_back(request, str(found.not_now()))
    is_open = found.state in Application.OPEN
    context = {
        "application": found,
        "conditions": queries.checklist(found) if is_open else [],
        "may_withdraw": represents and is_open,
        "decides": can(request.user, Can.DECIDE_TITLES) and found.state in Application.WITH_STAFF,
        "has_interest": permissions.has_interest_in(request.user, found),
        "form": DecisionForm(),
        "history": audit.history(found),
    }
    return render(request, "titles/applications/application.html", context)


def _hand_back(request: UserRequest, why: str) -> None:
    """It is for a form that can no longer be saved: says why, and shows what was typed."""
    if request.method == "POST" and not request.htmx:  # type: ignore[attr-defined]
        typed = [text for name in ("contact", "statement") if (text := request.POST.get(name, "").strip()[:2000])]
        messages.warning(request, "\n".join([why, *([_("What you typed was not saved:"), *typed] if typed else [])]))


def _checked(application: Application, chosen: Sequence[Norm]) -> dict[str, Any]:
    conditions = queries.checklist(application, chosen)
    return {"chosen": chosen, "conditions": conditions, "can_send": all(condition.met for condition in conditions)}


def _edit(request: UserRequest, application: Application) -> HttpResponse:
    norms = list(standing_norms().filter(player=application.player, title=application.title))
    day = application.applied_on or timezone.localdate()
    road = TitleProgress(application.player, application.title, norms, None, day, rules_on(day))
    stored = [norm for norm in norms if norm in application.norms.all()] if application.pk else road.valid
    initial = {"norms": stored, "contact": application.contact, "statement": application.statement}
    form = bind(ApplicationForm, request, application=application, initial=initial)

    def chosen() -> list[Norm]:
        """The result is as the form has them, which may be a colleague's choice once the two edits are merged."""
        return [norm for norm in norms if str(norm.pk) in map(str, form["norms"].value() or ())]

    if request.htmx:  # type: ignore[attr-defined]
        return render(request, "titles/applications/checklist.html", _checked(application, chosen()))

    def submit(form: ApplicationForm) -> str | HttpResponse:
        data = form.cleaned_data
        files = [(file.name, file.read()) for file in [data["attachment"]] if file]
        with transaction.atomic():
            for unwanted in application.attachments.filter(pk=data["remove"]) if application.pk else ():
                applications.remove_attachment(request.user, unwanted)
            applications.save_draft(request.user, application, chosen(), data["contact"], data["statement"], files)
        url = application.get_absolute_url()
        if "send" not in request.POST:
            return saved(request, url)
        return perform(
            request, lambda: applications.submit(request.user, application), _("The application is sent."), url
        )

    context = {
        "application": application,
        "road": road,
        "history": audit.history(application) if application.pk else (),
        "checked": lambda: _checked(application, chosen()),  # the template calls it, after the merge
    }
    return form_page(request, form, submit, "titles/applications/apply.html", **context)


@require_POST
@allowed()
def withdraw(request: UserRequest, pk: int) -> HttpResponse:
    found = _visible(request, pk)
    return perform(request, lambda: applications.withdraw(request.user, found), _("Saved."), found.get_absolute_url())


@never_cache
@allowed()
def print_form(request: UserRequest, pk: int) -> HttpResponse:
    found = _visible(request, pk)
    return pdf_download(request, lambda: (application_pdf(found), f"application-{pk}"), found.get_absolute_url())


def _attachment(request: UserRequest, pk: int) -> Attachment:
    return get_object_or_404(Attachment, pk=pk, application__in=permissions.visible_applications(request.user))


@never_cache
@allowed()
def attachment(request: UserRequest, pk: int) -> HttpResponse:
    found = _attachment(request, pk)
    return download(uploads.content(found.file), found.filename)


@require_POST
@allowed()
def remove_attachment(request: UserRequest, pk: int) -> HttpResponse:
    found = _attachment(request, pk)
    back = found.application.get_absolute_url()
    return perform(request, lambda: applications.remove_attachment(request.user, found), _("Saved."), back)

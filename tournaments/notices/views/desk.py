from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved
from tournaments.competitions.models import Competition
from tournaments.competitions.services.competitions import organises
from tournaments.notices import services
from tournaments.notices.forms import NoticeForm
from tournaments.notices.models import PublishedNotice
from tournaments.notices.tables import NoticeTable
from tournaments.payments.queries import has_money


def _own(request: UserRequest, notice: PublishedNotice) -> PublishedNotice:
    if not services.may_write(request.user, notice):
        raise PermissionDenied
    return notice


def _new(request: UserRequest, pk: int | None) -> PublishedNotice:
    if pk is None:
        return _own(request, PublishedNotice())
    competition = get_object_or_404(Competition, pk=pk)
    return _own(request, PublishedNotice(competition=competition, audience=PublishedNotice.Audience.ENTRANTS))


@allowed()
def notice_list(request: UserRequest, pk: int | None = None) -> HttpResponse:
    competition = _new(request, pk).competition
    rows = (
        PublishedNotice.objects.filter(competition=competition)
        .select_related("section")
        .annotate(told=Count("recipients"))
    )
    if competition and not organises(request.user, competition):
        rows = rows.exclude(audience=PublishedNotice.Audience.UNPAID)
    table = NoticeTable(request, rows.order_by("-published_at"), exclude=() if competition else ("audience", "told"))
    return table_page(request, table, "tournaments/notices/desk.html", title=_("Notices"), competition=competition)


@allowed()
def write(request: UserRequest, pk: int | None = None) -> HttpResponse:
    return _form_page(request, _new(request, pk))


@allowed()
def change(request: UserRequest, pk: int) -> HttpResponse:
    return _form_page(request, _own(request, get_object_or_404(PublishedNotice, pk=pk)))


def _form_page(request: UserRequest, notice: PublishedNotice) -> HttpResponse:
    competition, is_new = notice.competition, notice.pk is None

    def submit(form: NoticeForm) -> str:
        added = [services.stored(each.name, each.read()) for each in form.cleaned_data["added"]]
        services.save_notice(request.user, notice, added, form.cleaned_data.get("removed", ()))
        if not is_new:
            return saved(request, notice.get_absolute_url())
        if competition:
            text = _("Accounts told: %s. Share it in the chat groups too, for those who have none.")
            messages.success(request, text % notice.recipients.count())
        return reverse("share_notice", args=[notice.pk])

    has_fees = bool(competition and organises(request.user, competition) and has_money(competition))
    form = bind(NoticeForm, request, instance=notice, has_fees=has_fees)
    title, button = (_("Write a notice"), _("Publish")) if is_new else (_("Change the notice"), None)
    return form_page(request, form, submit, title=title, intro=competition, button=button)


@require_POST
@allowed()
def withdraw(request: UserRequest, pk: int) -> HttpResponse:
    notice = _own(request, get_object_or_404(PublishedNotice, pk=pk))
    is_withdrawn = "restore" not in request.POST
    return perform(
        request,
        lambda: services.set_withdrawn(request.user, notice, is_withdrawn),
        _("Saved."),
        notice.get_absolute_url(),
    )

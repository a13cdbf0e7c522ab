from csp.constants import SELF
from csp.decorators import csp_update
from django.contrib import messages
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from federation.accounts.services import throttle
from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Player
from federation.site.permissions import Can, can
from federation.web.views import UserRequest, allowed, bind, form_page, perform
from ratings.pools.queries import players as player_queries
from tournaments.competitions.models import SignupRequest
from tournaments.families import queries
from tournaments.families.forms import CertificateForm, GradeForm, IdentityForm, SignupForm
from tournaments.families.services import consent, kept_files, signups

SIGN_UPS_AN_HOUR = 100  # a whole class may share one address
CERTIFICATES_AN_HOUR = 10
PHOTOS_AN_HOUR = 200


def _limit(request: HttpRequest) -> throttle.Limit:
    if request.user.is_authenticated:
        return throttle.Limit(f"certificates:{request.user.pk}", CERTIFICATES_AN_HOUR, 60)
    return throttle.Limit(f"sign-ups:{request.META.get('REMOTE_ADDR', '')}", SIGN_UPS_AN_HOUR, 60)


def _file_to_keep(request: HttpRequest, form: GradeForm) -> str:
    """It returns the token of the file that came with this form, or with its last try."""
    token = request.POST.get("kept", "")
    form.is_valid()  # the file may be good while other fields are not
    if form.is_bound and (file := form.cleaned_data.get("file")):
        kept_files.discard(token)
        try:
            throttle.spend(throttle.Limit(f"photos:{request.META.get('REMOTE_ADDR', '')}", PHOTOS_AN_HOUR, 60))
            return kept_files.keep(signups.as_kept(file.read())[0])
        except RefusalError as refusal:
            form.add_error("file", str(refusal))
    return token if kept_files.content(token) else ""


@never_cache
@csp_update({"img-src": [SELF, "blob:"]})  # photo.js opens the chosen file.
def join(request: HttpRequest, public_id: str = "") -> HttpResponse:
    """It signs a player up, adds another child to an account, or takes another certificate for one of its players."""
    account = request.user if isinstance(request.user, User) else None
    named = get_object_or_404(Player, public_id=public_id) if public_id else None
    if named and named in player_queries.players_of(request.user):
        return redirect("family")
    is_another = bool(named) or "another" in request.GET or "name" in request.POST
    player = None if is_another else player_queries.player_of(request.user, request.GET.get("player", ""))
    form_class: type[GradeForm] = GradeForm if player else IdentityForm if account else SignupForm
    last = SignupRequest.objects.filter(user=account).first() if account else None
    # Brothers and sisters mostly share these.
    shared = {"unit": last.unit_id, "guardian": last.guardian} if last else {}
    form, notice = bind(form_class, request, initial=shared, **({} if player else {"named": named})), consent.notice()
    kept = _file_to_keep(request, form)

    def submit(form: GradeForm) -> str:
        user = form.save(commit=False) if isinstance(form, SignupForm) else account
        assert user is not None
        if account is None:
            user.language, user.name = request.LANGUAGE_CODE, form.certificate.guardian or user.name
        certificate, data = form.certificate, kept_files.content(kept)
        if player and not data:
            raise RefusalError(_("Add a photo or a PDF of the certificate for this grade."))
        if request.POST.get("notice", "0") != str(notice.pk or 0):
            raise RefusalError(_("The privacy notice has just changed. Read it again, then send the form."))
        throttle.spend(_limit(request))
        certificate.player = player
        signups.send(user, certificate, data, for_another=player is None)
        kept_files.discard(kept)
        if account is None:
            login(request, user)
        messages.success(request, _("Sent. Staff will verify it, and you will get a message."))
        return reverse("family")

    context = {
        "player": player,
        "named": named,
        "title": _("Send a new certificate") if player else _("Add a player or a child") if account else _("Sign up"),
        "grade": player and player_queries.grades([player.pk])[player.pk],
        "sent": queries.unsettled_requests(account) if account and not is_another else [],
        "notice": notice,
        "asks_consent": player is None or consent.needs_consent(account, player),
        "kept": kept,
    }
    return form_page(request, form, submit, "tournaments/families/join.html", **context)


@csp_update({"img-src": [SELF, "blob:"]})
@allowed()
def resend(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(SignupRequest, pk=pk, user=request.user)
    if not found.is_asked_again:  # A message outlives its request.
        return redirect("family")

    def submit(form: CertificateForm) -> str:
        signups.resend(request.user, found, form.cleaned_data["file"].read())
        messages.success(request, _("Sent. Staff will verify it, and you will get a message."))
        return reverse("family")

    title = f"{_('Send the certificate again')} · {found.name}"
    context = {"title": title, "intro": found.reason, "button": _("Send for verification")}
    return form_page(request, bind(CertificateForm, request), submit, "tournaments/families/resend.html", **context)


@require_POST
@allowed()
def take_back(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(SignupRequest, pk=pk, user=request.user)
    return perform(request, lambda: signups.take_back(request.user, found), _("Taken back."), "family")


@never_cache
@allowed()
def file(request: UserRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(SignupRequest.objects.exclude(file=""), pk=pk)
    if found.user_id != request.user.pk and not can(request.user, Can.VERIFY_GRADES):
        raise Http404
    kind, _slash, extension = found.content_type.partition("/")
    disposition = f'{"inline" if kind == "image" else "attachment"}; filename="certificate-{pk}.{extension}"'
    return HttpResponse(uploads.content(found.file), found.content_type, headers={"Content-Disposition": disposition})

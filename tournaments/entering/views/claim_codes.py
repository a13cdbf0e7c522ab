from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from federation.accounts.models import Claim
from federation.accounts.views.secrets import just_made, show_at
from federation.core.errors import RefusalError
from federation.core.names import name_key
from federation.core.pdf import render_pdf
from federation.register.services.clubs import club_of
from federation.site.public_url import qr_codes
from federation.site.public_url.queries import reachable_url
from federation.web.views import UserRequest, allowed, bind, form_page, number_in, page_of, pdf_download
from tournaments.entering.forms.entering import CodeForm
from tournaments.entering.models import ClaimCode
from tournaments.entering.services import claim_codes
from tournaments.entering.views import accounts
from tournaments.families.services import consent

PLAYERS_A_PAGE = 200
GUARDIAN = "guardian_of_code"  # The session keeps it through a login.


def _slips(request: UserRequest, codes: list[str]) -> list[dict[str, Any]]:
    page = request.build_absolute_uri(reachable_url(request) + reverse("use_code"))
    return [
        {
            "name": each.player.name,
            "club": str(each.player.club or ""),
            "code": code,
            "page": page,
            "url": f"{page}?code={code}",
            "until": _("Works once, until %s.") % timezone.localdate(each.expires_at),
        }
        for code, each in claim_codes.live(codes)
        if each.issued_by_id == request.user.pk
    ]


@never_cache
@allowed()
def issue(request: UserRequest) -> HttpResponse:
    if not claim_codes.may_issue(request.user):
        raise PermissionDenied
    if request.method == "POST":
        keys = [int(key) for key in request.POST.getlist("player") if key.isdecimal() and len(key) < 10]
        if not keys:
            messages.error(request, _("Tick at least one player."))
            return redirect(request.get_full_path())
        keys = keys[:PLAYERS_A_PAGE]
        return show_at(request, request.path, {"seed": claim_codes.issue(request.user, keys), "count": len(keys)})
    if made := just_made(request):
        slips = _slips(request, claim_codes.codes_from(**made))
        return render(request, "tournaments/entering/issued.html", {"slips": slips})
    query, players = request.GET.get("q", "").strip()[:100], claim_codes.players_for(request.user)
    if query:
        players = players.filter(Q(name_key=name_key(query)) | Q(public_id=query) | Q(club__name__contains=query))
    codes = ClaimCode.objects.filter(player=OuterRef("pk"), expires_at__gt=timezone.now())
    players = players.select_related("club", "unit").annotate(
        is_linked=Exists(Claim.objects.filter(player=OuterRef("pk"), state=Claim.State.CONFIRMED)),
        code_until=Subquery(codes.values("expires_at")),
    )
    page = page_of(request, players.order_by("-pk"), PLAYERS_A_PAGE)
    context = {"page": page, "query": query, "ticks": bool(query or club_of(request.user))}
    return render(request, "tournaments/entering/claim_codes.html", context | {"days": claim_codes.VALID_FOR.days})


@require_POST
@allowed()
def print_slips(request: UserRequest) -> HttpResponse:
    """The page that showed the codes sends them back, since the server doesn't keep them."""
    if not claim_codes.may_issue(request.user):
        raise PermissionDenied

    def make() -> tuple[bytes, str]:
        if not (slips := _slips(request, request.POST.getlist("code")[:PLAYERS_A_PAGE])):
            raise RefusalError(_("These codes are used, replaced or expired."))
        has_qr = bool(reachable_url(request))
        items = [each | {"qr": qr_codes.svg(each["url"], border=0) if has_qr else ""} for each in slips]
        words = {"title": _("Claim code"), "hint": _("Scan it, or type the code at this URL. Keep it private.")}
        return render_pdf("tournaments/entering/slips.typ", words | {"items": items}), "claim-codes"

    return pdf_download(request, make, reverse("claim_codes"))


@never_cache
def use(request: HttpRequest) -> HttpResponse:
    notice, competition = consent.notice(), number_in(request, "competition", 0)

    def submit(form: CodeForm) -> str | HttpResponse:
        accounts.require_same_notice(request, notice)
        accounts.count_try(request, form, "claim codes")
        back = reverse("use_code", query=request.GET.dict() | {"code": form.cleaned_data["code"]})
        if response := accounts.login_first(request, form, back):
            request.session[GUARDIAN] = form.consenting_guardian
            return response
        user = accounts.account_of(request, form)
        player = claim_codes.redeem(user, form.cleaned_data["code"], form.consenting_guardian)
        accounts.log_in(request, user)
        messages.success(request, _("Your account is confirmed as that of %(player)s.") % {"player": player.name})
        if competition:
            return reverse("enter", args=[competition], query={"player": player.public_id})
        return reverse("family")

    guardian = request.session.get(GUARDIAN, "")
    initial = {"code": request.GET.get("code", "")[:40], "guardian": guardian, "consents": bool(guardian)}
    form = bind(CodeForm, request, has_account=request.user.is_authenticated, initial=initial)
    return form_page(request, form, submit, "tournaments/entering/use_code.html", notice=notice)

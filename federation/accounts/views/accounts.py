from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth import login, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from federation.accounts.forms.accounts import InvitationForm, NewAccountForm, NewPasswordForm, ProfileForm, RoleForm
from federation.accounts.forms.logins import ChangePasswordForm
from federation.accounts.models import Invitation, Role
from federation.accounts.services import accounts, two_factor
from federation.accounts.tables import AccountTable
from federation.accounts.views.secrets import just_made, show_at
from federation.core.models import User
from federation.site.permissions import Can
from federation.site.public_url.queries import link_to_share
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved


def _show_link(request: UserRequest, path: str, name: str, until: datetime, mailed: bool = False) -> HttpResponse:
    made = {"title": name, "link": link_to_share(request, path), "until": until.isoformat(), "mailed": mailed}
    return show_at(request, reverse("accounts"), made)


@never_cache
@allowed(Can.INVITE)
def account_list(request: UserRequest) -> HttpResponse:
    if made := just_made(request):
        return render(
            request, "federation/accounts/one_time_link.html", made | {"until": datetime.fromisoformat(made["until"])}
        )
    people = User.objects.filter(is_operator=False).prefetch_related("roles__unit", "roles__club")
    context = {
        "title": _("Accounts"),
        "invitations": accounts.open_invitations().select_related("unit"),
        "grantable": accounts.grantable_roles(request.user),
    }
    return table_page(request, AccountTable(request, people), "federation/accounts/accounts.html", **context)


@allowed(Can.INVITE)
def invite(request: UserRequest) -> HttpResponse:
    def submit(form: InvitationForm) -> HttpResponse:
        invitation = form.instance
        path, mailed = accounts.invite(request.user, invitation), bool(settings.MAIL_IS_SET_UP and invitation.email)
        return _show_link(request, path, invitation.name, invitation.expires_at, mailed)

    form = bind(InvitationForm, request, user=request.user)
    return form_page(request, form, submit, title=_("Invite a person"), button=_("Create the link"))


@require_POST
@allowed(Can.INVITE)
def withdraw_invitation(request: UserRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(Invitation, pk=pk)
    return perform(request, lambda: accounts.withdraw_invitation(request.user, invitation), _("Saved."), "accounts")


def _dead_link(request: HttpRequest) -> HttpResponse:
    context = {"title": _("This link has been used or has expired. Ask for a new one.")}
    return render(request, "message.html", context, status=404)


def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitation = accounts.find_invitation(token)
    if invitation is None:
        return _dead_link(request)

    def submit(form: NewAccountForm) -> str:
        user = form.save(commit=False)
        user.language = request.LANGUAGE_CODE
        accounts.accept_invitation(invitation, user)
        login(request, user)
        return reverse("setup" if invitation.invited_by.is_operator else "desk")

    form = bind(NewAccountForm, request, initial={"name": invitation.name, "email": invitation.email})
    intro = _("Role: %s") % invitation.get_kind_display() if invitation.kind else ""
    return form_page(request, form, submit, title=_("Create your account"), intro=intro, button=_("Create"))


@allowed(Can.ADMINISTER)
def account(request: UserRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk, is_operator=False)

    def submit(form: RoleForm) -> str:
        accounts.grant_role(request.user, person, **form.cleaned_data)
        return saved(request, request.path)

    form, is_on = bind(RoleForm, request), two_factor.is_on(person)
    return form_page(request, form, submit, "federation/accounts/account.html", person=person, has_two_factors=is_on)


@require_POST
@allowed(Can.ADMINISTER)
def revoke_role(request: UserRequest, pk: int) -> HttpResponse:
    role = get_object_or_404(Role, pk=pk)
    back = reverse("account", args=[role.user_id])
    return perform(request, lambda: accounts.revoke_role(request.user, role), _("Saved."), back)


@require_POST
@allowed(Can.ADMINISTER)
def set_active(request: UserRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk, is_operator=False)
    active, back = request.POST.get("active") == "1", reverse("account", args=[pk])
    return perform(request, lambda: accounts.set_active(request.user, person, active), _("Saved."), back)


@require_POST
@allowed(Can.ADMINISTER)
def password_link(request: UserRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk, is_operator=False)
    until = timezone.now() + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    return _show_link(request, accounts.password_link(request.user, person), person.name, until)


def set_password(request: HttpRequest, pk: int, token: str) -> HttpResponse:
    person = User.objects.filter(pk=pk, is_active=True, is_operator=False).first()
    if person is None or not accounts.link_holds(person, token):
        return _dead_link(request)

    def submit(form: NewPasswordForm) -> str:
        accounts.save_password(form.save(commit=False))
        login(request, person)
        return reverse("desk")

    form = bind(NewPasswordForm, request, user=person)
    return form_page(request, form, submit, title=_("Change password"), intro=person.username)


@allowed()
def profile(request: UserRequest) -> HttpResponse:
    def submit(form: ProfileForm) -> str:
        accounts.save_profile(form.instance)
        return saved(request, reverse("desk"))

    form = bind(ProfileForm, request, instance=User.objects.get(pk=request.user.pk))
    return form_page(request, form, submit, title=_("Your profile"))


@allowed()
def password(request: UserRequest) -> HttpResponse:
    def submit(form: ChangePasswordForm) -> str:
        accounts.save_password(form.save(commit=False))
        update_session_auth_hash(request, request.user)
        return saved(request, reverse("desk"))

    return form_page(request, bind(ChangePasswordForm, request, user=request.user), submit, title=_("Change password"))

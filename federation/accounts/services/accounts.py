import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.urls import resolve, reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.models import Invitation, Role
from federation.accounts.services import throttle
from federation.accounts.services.password_help import own_people
from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.phones import mobile_number
from federation.core.progress import Progress
from federation.jobs import services as jobs
from federation.register.models import Arbiter, Club, Unit
from federation.site import mail
from federation.site import services as site
from federation.site.permissions import STAFF, Can, RoleKind, can, operator, require, those_who_can

INVITATION_DAYS = 7
MADE_PASSWORD_LINK = gettext_noop("Made a link to set a password")


class PasswordTokens(PasswordResetTokenGenerator):
    """Whatever ends an account's logins ends its links too."""

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}:{user.login_generation}"


password_tokens = PasswordTokens()


def grantable_roles(actor: User) -> list[RoleKind]:
    """Only an administrator makes staff."""
    return [kind for kind in RoleKind if kind not in STAFF or can(actor, Can.ADMINISTER)]


def _require_may_offer(actor: User, invitation: Invitation) -> None:
    require(actor, Can.INVITE)
    if invitation.kind and invitation.kind not in grantable_roles(actor):
        raise PermissionDenied


def token_digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def open_invitations() -> QuerySet[Invitation]:
    """An invitation holds only while its author could still make it."""
    may_offer = Q(invited_by__in=those_who_can(Can.INVITE)) & ~Q(kind__in=STAFF)
    may_offer |= Q(invited_by__in=those_who_can(Can.ADMINISTER)) | Q(
        invited_by__in=User.objects.filter(is_operator=True)
    )
    return _unused_invitations().filter(may_offer)


def _unused_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(accepted_by=None, expires_at__gt=timezone.now())


def _end_what_they_may_no_longer_offer(user: User) -> None:
    """It ends them for good, so that getting the role back revives no link."""
    _unused_invitations().filter(invited_by=user).exclude(pk__in=open_invitations()).update(expires_at=timezone.now())
    if not those_who_can(Can.ADMINISTER).filter(pk=user.pk).exists():
        since = timezone.now() - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
        links = AuditEntry.objects.filter(actor=user, action=MADE_PASSWORD_LINK, at__gt=since)
        for person in User.objects.filter(pk__in=links.values("subject_id")):
            end_logins(person)


def find_invitation(token: str) -> Invitation | None:
    return open_invitations().filter(token_digest=token_digest(token)).first()


@transaction.atomic
def invite(actor: User, invitation: Invitation) -> str:
    """Returns the link's path, which can't be recovered later."""
    _require_may_offer(actor, invitation)
    token = secrets.token_urlsafe(24)
    invitation.token_digest = token_digest(token)
    invitation.invited_by = actor
    invitation.expires_at = timezone.now() + timedelta(days=INVITATION_DAYS)
    audit.save(actor, gettext_noop("Invited a person"), invitation, ["name", "kind", "unit", "club", "arbiter"])
    link = reverse("accept_invitation", args=[token])
    if settings.MAIL_IS_SET_UP and invitation.email:
        jobs.enqueue("mail-invitation", str(invitation.pk), address=invitation.email, link=link)
    return link


@jobs.handler("mail-invitation")
def mail_invitation(_progress: Progress, address: str, link: str) -> None:
    if find_invitation(resolve(link).kwargs["token"]):  # it may have been withdrawn while the mail waited
        mail.send(address, _("You are invited to create an account."), link)


@transaction.atomic
def withdraw_invitation(actor: User, invitation: Invitation) -> None:
    _require_may_offer(actor, invitation)
    invitation.expires_at = timezone.now()
    audit.save(actor, gettext_noop("Withdrew an invitation"), invitation, ["expires_at"])


@transaction.atomic
def invite_first_administrator() -> str | None:
    """While there is no administrator, each call makes a new link and ends the earlier ones."""
    if those_who_can(Can.ADMINISTER).exists():
        return None
    actor = operator()
    open_invitations().filter(invited_by=actor).update(expires_at=timezone.now())
    return invite(actor, Invitation(kind=RoleKind.ADMINISTRATOR))


@transaction.atomic
def add_account(user: User) -> None:
    """Every new account is saved here, so that no two usernames differ only in their capitals."""
    site.lock()
    if User.objects.filter(username__iexact=user.username).exists():
        raise RefusalError(_("This username is taken."))
    user.save()


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    site.lock()
    if not open_invitations().select_for_update().filter(pk=invitation.pk).first():
        raise RefusalError(_("This link has been used or has expired. Ask for a new one."))
    add_account(user)
    audit.record(user, gettext_noop("Accepted an invitation"), user, role=invitation.kind)
    if invitation.kind:
        Role.objects.create(user=user, kind=invitation.kind, unit=invitation.unit, club=invitation.club)
    if invitation.arbiter_id and not Arbiter.objects.filter(pk=invitation.arbiter_id, user=None).update(user=user):
        raise RefusalError(_("This arbiter already has an account."))
    invitation.accepted_by = user
    invitation.save()


@transaction.atomic
def grant_role(actor: User, user: User, kind: str, unit: Unit | None = None, club: Club | None = None) -> None:
    require(actor, Can.ADMINISTER)
    role, created = Role.objects.update_or_create({"club": club}, user=user, kind=kind, unit=unit)
    if created or club:  # a coach moves to the new club
        audit.record(actor, gettext_noop("Granted a role"), user, role=role.kind, unit=str(unit or club or ""))


@transaction.atomic
def revoke_role(actor: User, role: Role) -> None:
    require(actor, Can.ADMINISTER)
    site.lock()
    audit.record(actor, gettext_noop("Took a role away"), role.user, role=role.kind, unit=str(role.unit or ""))
    role.delete()
    if role.kind in STAFF:
        _end_what_they_may_no_longer_offer(role.user)
    _keep_an_administrator()


@transaction.atomic
def set_active(actor: User, user: User, active: bool) -> None:
    require(actor, Can.ADMINISTER)
    site.lock()
    user.refresh_from_db()
    user.is_active = active
    action = gettext_noop("Enabled an account") if active else gettext_noop("Disabled an account")
    audit.save(actor, action, user, ["is_active"])
    if not active:
        # Enabling the account again must not revive any of these.
        end_logins(user)
        user.tokens.filter(revoked_at=None).update(revoked_at=timezone.now())
        _end_what_they_may_no_longer_offer(user)
    _keep_an_administrator()


def end_logins(user: User) -> None:
    User.objects.filter(pk=user.pk).update(login_generation=F("login_generation") + 1)
    user.refresh_from_db(fields=["login_generation"])


def _keep_an_administrator() -> None:
    if not those_who_can(Can.ADMINISTER).exists():
        raise RefusalError(_("The federation needs at least one administrator."))


@transaction.atomic
def password_link(actor: User, user: User) -> str:
    """It returns the path of a link that sets this person's password, once."""
    is_administrator = can(actor, Can.ADMINISTER)
    if not (is_administrator or own_people(actor).filter(pk=user.pk).exists()):
        raise PermissionDenied
    audit.record(actor, MADE_PASSWORD_LINK, user)
    return _password_path(user, password_tokens if is_administrator else _tokens_of(actor))


def link_holds(user: User, token: str) -> bool:
    """One from a unit's officer or a coach holds only while the person is still theirs to help."""
    makers = {entry.actor for entry in audit.history(user).filter(action=MADE_PASSWORD_LINK)}
    helpers = (each for each in makers if each.is_active and own_people(each).filter(pk=user.pk).exists())
    return any(tokens.check_token(user, token) for tokens in (password_tokens, *map(_tokens_of, helpers)))


def _tokens_of(helper: User) -> PasswordTokens:
    tokens = PasswordTokens()
    tokens.key_salt = f"password link from {helper.pk}"
    return tokens


def stored_username(typed: str) -> str:
    """Capitals don't matter, except between older accounts whose names differ in nothing else."""
    found = list(User.objects.filter(username__iexact=typed).values_list("username", flat=True))
    return found[0] if len(found) == 1 else typed


def accounts_named(typed: str) -> QuerySet[User]:
    """Returns the account with this username, and every account that gives it as its mobile number."""
    number = mobile_number(typed)
    return User.objects.filter(Q(username=stored_username(typed)) | (Q(phone=number) if number else Q()))


def _password_path(user: User, tokens: PasswordTokens = password_tokens) -> str:
    return reverse("set_password", args=[user.pk, tokens.make_token(user)])


@transaction.atomic
def request_password_mail(name: str, address: str) -> None:
    """`name` is a username or an e-mail address. The caller learns nothing about who has an account."""
    throttle.spend(throttle.Limit(f"reset {name.lower()}", 3, 60), throttle.Limit(f"reset from {address}", 60, 60))
    found = (accounts_named(name) | User.objects.filter(email__iexact=name)).filter(is_active=True, is_operator=False)
    for user in found.exclude(email=""):
        jobs.enqueue("mail-password", str(user.pk), user_id=user.pk)
        audit.record(operator(), gettext_noop("Was asked to mail a link to set a password"), user)


@jobs.handler("mail-password")
def mail_password_link(_progress: Progress, user_id: int) -> None:
    if (user := User.objects.filter(pk=user_id, is_active=True).exclude(email="").first()) is None:
        return
    with translation.override(user.language):
        text = _("Set a new password for the account %s. If you didn't ask for this, do nothing.") % user.username
        mail.send(user.email, text, _password_path(user))


@transaction.atomic
def save_profile(user: User) -> None:
    fields = ["name", "email", "phone", "language"]
    if changed := audit.changes(user, fields):
        user.save(update_fields=fields)  # never the rest, which an administrator may be changing
        audit.record(user, gettext_noop("Changed their profile"), user, **changed)


@transaction.atomic
def save_password(user: User) -> None:
    user.save(update_fields=["password"])
    audit.record(user, gettext_noop("Changed their password"), user)


@jobs.schedule.register(order=90)
def forget_expired() -> None:
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    throttle.forget_expired()

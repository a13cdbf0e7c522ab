import secrets

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.accounts.models import ApiToken, Role
from federation.accounts.services import two_factor
from federation.accounts.services.accounts import token_digest
from federation.audit import services as audit
from federation.core.models import User


@transaction.atomic
def create_token(user: User, name: str) -> str:
    """Returns the secret, which can't be recovered later."""
    secret = secrets.token_urlsafe(32)
    token = ApiToken(user=user, name=name, digest=token_digest(secret))
    audit.save(user, gettext_noop("Created an API token"), token, ["name"])
    return secret


@transaction.atomic
def revoke_token(actor: User, token: ApiToken) -> None:
    if token.user_id != actor.pk:
        raise PermissionDenied
    token.revoked_at = token.revoked_at or timezone.now()
    audit.save(actor, gettext_noop("Revoked an API token"), token, ["revoked_at"])


def user_of(secret: str) -> User | None:
    owners = User.objects.filter(is_active=True, tokens__digest=token_digest(secret), tokens__revoked_at=None)
    user = owners.annotate(has_roles=Exists(Role.objects.filter(user=OuterRef("pk")))).first()
    # Someone made staff gains nothing through an older token until they have a second factor.
    is_barred = user and user.has_roles and two_factor.is_required(user) and not two_factor.is_on(user)
    return None if is_barred else user

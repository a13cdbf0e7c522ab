import secrets

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from federation.models import ApiToken, User
from federation.services import audit, two_factor
from federation.services.accounts import token_digest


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
    user = User.objects.filter(is_active=True, tokens__digest=token_digest(secret), tokens__revoked_at=None).first()
    # Someone made staff gains nothing through an older token until they have a second factor.
    return None if user and two_factor.is_required(user) and not two_factor.is_on(user) else user

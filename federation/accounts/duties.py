from django.db.models import Exists, Q

from federation.accounts.models import Invitation
from federation.accounts.signals import entrusting_keys
from federation.core.models import User


def works_at_desk(user: User) -> bool:
    """A pairing officer has no role, but was invited or is named in an event. A parent or a player is neither."""
    if user.grants:
        return True
    has_duty = Q(Exists(Invitation.objects.filter(accepted_by=user, kind="")))
    for key in entrusting_keys:
        has_duty |= Q(Exists(key.model._base_manager.filter(**{key.name: user})))
    return User.objects.filter(has_duty, pk=user.pk).exists()

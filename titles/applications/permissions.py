from django.db.models import Q, QuerySet

from federation.accounts.permissions import own_units, represented_by
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.site.permissions import Can, can
from titles.applications.models import Application
from titles.norms.permissions import OWN_TITLE, has_interest


def visible_applications(user: User) -> QuerySet[Application]:
    """Staff see an application once it has been sent."""
    visible = represented_by(user)
    if can(user, Can.DECIDE_TITLES):
        visible |= Q(applied_on__isnull=False)
    return Application.objects.filter(visible)


def has_interest_in(user: User, application: Application) -> bool:
    is_own = application.applicant_id == user.pk or application.unit_id in own_units(user)
    return not user.is_operator and (is_own or has_interest(user, application.player))


def refuse_interested_in(user: User, application: Application) -> None:
    if has_interest_in(user, application):
        raise RefusalError(str(OWN_TITLE))

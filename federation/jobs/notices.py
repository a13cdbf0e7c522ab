from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db import transaction

from federation.core.models import User
from federation.jobs import services
from federation.jobs.models import Job, Notice


@transaction.atomic
def notify(users: Iterable[User], message: str, link: str, /, *, once_key: str = "", **arguments: Any) -> None:
    """`message` is marked with gettext_noop. Each person gets a notice with a given `once_key` only once.

    An argument called `details` is shown and mailed under the message.
    """
    active = {user for user in users if user.is_active}
    told = (
        set(Notice.objects.filter(user__in=active, once_key=once_key).values_list("user", flat=True))
        if once_key
        else ()
    )
    new = (Notice(user=user, message=message, arguments=arguments, link=link, once_key=once_key) for user in active)
    for notice in Notice.objects.bulk_create(each for each in new if each.user_id not in told):
        if settings.MAIL_IS_SET_UP and notice.user.email:
            services.enqueue("mail-notice", str(notice.pk), notice_id=notice.pk)


def unmailed(notices: Iterable[Notice]) -> set[int]:
    """It returns the keys of those whose mail is still to go."""
    keys = [str(notice.pk) for notice in notices if not notice.mailed_at] if settings.MAIL_IS_SET_UP else []
    waiting = Job.objects.filter(kind="mail-notice", key__in=keys, state__in=services.OPEN)
    return set(map(int, waiting.values_list("key", flat=True)))

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from federation.core.models import User
from tournaments.competitions.models import Section
from tournaments.competitions.queries import accounts_following
from tournaments.notices.models import PublishedNotice
from tournaments.payments.queries import unpaid_accounts

Audience = PublishedNotice.Audience


def public_notices() -> QuerySet[PublishedNotice]:
    """A supplement is public only once its competition is."""
    is_held = Exists(Section.objects.filter(competition=OuterRef("competition"), event__was_granted=True))
    notices = PublishedNotice.objects.filter(
        Q(competition=None) | is_held, audience=Audience.PUBLIC, is_withdrawn=False
    )
    return notices.select_related("competition")


def accounts_reached(notice: PublishedNotice) -> QuerySet[User]:
    if notice.competition is None:
        return User.objects.none()
    if notice.audience == Audience.UNPAID:
        return unpaid_accounts(notice.competition, notice.section)
    scope = notice.section or notice.competition
    return accounts_following(scope.entries.all()) | accounts_following(scope.waiting.all())


def is_addressed_to(notice: PublishedNotice, user: User | AnonymousUser) -> bool:
    """A family that entered after it was sent can read it too."""
    return any(
        accounts.filter(pk=user.pk or 0).exists() for accounts in (notice.recipients.all(), accounts_reached(notice))
    )

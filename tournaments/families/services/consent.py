"""Sign-up shows the privacy notice, and a guardian consents to it."""

from datetime import date

from dateutil.relativedelta import relativedelta
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Player
from federation.site.permissions import Can, require
from tournaments.competitions.models import PrivacyNotice, SignupRequest

AGE_OF_CONSENT = 14


def notice() -> PrivacyNotice:
    """It returns the latest, or until staff have written one, ours in the reader's language."""
    default = _(
        "We keep the player's name, sex, birth date, unit, club or school, and certificate, to verify who they are "
        "and to run competitions and keep their results. The name, sex, unit, grades and results are public. So are "
        "the club that the player plays for and, at a competition, the player's group and table. The school, the "
        "birth date, the certificate, the guardian and your contact details are not. Ask the federation to see, "
        "correct, hide or erase them, or to withdraw your consent."
    )
    return PrivacyNotice.objects.order_by("pk").last() or PrivacyNotice(text=default)


@transaction.atomic
def change_notice(actor: User, text: str) -> None:
    require(actor, Can.VERIFY_GRADES)
    if text.split() != notice().text.split():
        audit.record(actor, gettext_noop("Changed the privacy notice"), PrivacyNotice.objects.create(text=text))


def is_young(born: date | None) -> bool:
    return born is not None and born + relativedelta(years=AGE_OF_CONSENT) > timezone.localdate()


def needs_consent(user: User | None, player: Player | None, certificate: SignupRequest | None = None) -> bool:
    """It is asked once for each child."""
    born = (certificate.birth_date if certificate else None) or (player.birth_date if player else None)
    if not is_young(born):
        return False
    return not (player and SignupRequest.objects.filter(user=user, player=player).exclude(consented_to="").exists())


def record_consent(user: User, certificate: SignupRequest) -> None:
    """A certificate names its `guardian` only if that person has consented."""
    if certificate.guardian:
        certificate.consented_to = notice().text
    elif needs_consent(user, certificate.player, certificate):
        raise RefusalError(_("A player under 14 needs a guardian's name and consent."))

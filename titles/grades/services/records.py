"""Grades that were decided by test, or before the site, keep their days and certificate numbers."""

from collections.abc import Iterable
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.permissions import own_units
from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.register.models import Award, Player, Title
from federation.register.services.titles import AwardBatch
from ratings.pools.queries import players as player_queries
from ratings.pools.services import profiles, rating
from titles.certificates.models import Certificate, figures_of
from titles.norms.permissions import OWN_TITLE

MAX_NUMBER = 40


class GradeRecords:
    """It checks a list of grades in memory, and `save` then writes them together. The caller holds the lock."""

    def __init__(self, actor: User, basis: str, players: Iterable[Player], numbers: Iterable[str]) -> None:
        self.actor, self._players, self._own_units = actor, set(players), own_units(actor)
        self._awards = AwardBatch(actor, basis, self._players)
        taken = Certificate.objects.filter(number__in=set(numbers)).select_related("award")
        self._certificates = {each.number: each for each in taken}

    def add(self, player: Player, grade: Title, on: date | None, number: str, event: str) -> tuple[Award, bool]:
        """It returns the award, and whether it or its certificate is new."""
        same, taken = self._awards.recorded(player, grade, on), self._certificates.get(number)
        if taken and (same is None or taken.award != same):
            raise RefusalError(_("The number %s is that of another certificate.") % number)
        if number and (len(number) > MAX_NUMBER or "/" in number or not number.strip(".")):
            raise RefusalError(_("A certificate's number can have up to 40 characters, and no slash."))
        if not same and player.unit_id in self._own_units:
            raise RefusalError(str(OWN_TITLE))
        award = same or self._awards.add(player, grade, on)
        if is_numbered := bool(number and not taken):
            assert award.awarded_on
            new = Certificate(number=number, award=award, name=player.name, figures=figures_of(award))
            new.issued_on, new.event_name = award.awarded_on, event[:200]
            self._certificates[number] = new
        return award, is_numbered or not same

    def save(self, reason: str) -> None:
        unverified = list(profiles.unverified_among([player.pk for player in self._players]))
        self._awards.save(reason)
        added = Certificate.objects.bulk_create(each for each in self._certificates.values() if not each.pk)
        action = gettext_noop("Recorded an earlier certificate")
        AuditEntry.objects.bulk_create(
            audit.entry(self.actor, action, each, certifies=str(each.award)) for each in added
        )
        # The whole file is their first verification, so its highest grade fixes the start, and not its first line.
        if unverified:
            profiles.correct_starts(player_queries.grades(unverified))
            rating.follow_new_starts(unverified)

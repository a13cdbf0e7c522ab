from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import tidy
from federation.register.models import Arbiter, FormerGrade
from federation.register.services.players import fresh_ids, require_not_erased
from federation.site import services as site
from federation.site.permissions import Can, require

ARBITER_FIELDS = ("public_id", "name", "grade", "grade_since", "valid_until", "unit")


@transaction.atomic
def save_arbiter(actor: User, arbiter: Arbiter, reason: str = "") -> Arbiter:
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    if stored := Arbiter.objects.filter(pk=arbiter.pk).first():
        require_not_erased(stored)
        save_former_grades([settle_grade(stored, arbiter)])
    arbiter.name = tidy(arbiter.name)
    arbiter.public_id = arbiter.public_id or next(fresh_ids(Arbiter))
    action = gettext_noop("Changed an arbiter") if arbiter.pk else gettext_noop("Added an arbiter")
    audit.save(actor, action, arbiter, [*ARBITER_FIELDS, "user"], reason)
    return arbiter


def settle_grade(stored: Arbiter, arbiter: Arbiter) -> FormerGrade | None:
    """Another grade from a later day is a new grade. Any other change fixes a mistake.

    It returns a new former grade to add, or a stored one that the change takes back.
    """
    since = arbiter.grade_since
    if arbiter.grade != stored.grade and since and since > (stored.grade_since or date.min):
        return FormerGrade(arbiter=stored, grade=stored.grade, since=stored.grade_since)
    if last := stored.former_grades.first():
        if last.grade == arbiter.grade:
            arbiter.grade_since = last.since
            return last
        if since is None or since <= (last.since or date.min):
            raise RefusalError(_("Give the day of this grade. It must be later than that of the grade before it."))
    return None


def save_former_grades(settled: Sequence[FormerGrade | None]) -> None:
    FormerGrade.objects.filter(pk__in=[each.pk for each in settled if each and each.pk]).delete()
    FormerGrade.objects.bulk_create(each for each in settled if each and not each.pk)

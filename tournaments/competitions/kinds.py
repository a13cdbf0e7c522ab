"""The kind of a competition decides who may hold it, and what its form asks."""

from django.db.models import Case, Value, When
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.core.models import User
from federation.core.periods import Period
from federation.register.models import Arbiter
from federation.rulebook.queries import rulebook_for
from federation.site.switches import System, is_on
from tournaments.checks.eligibility import ARBITER_GRADES
from tournaments.events.models import Kind, Track
from tournaments.events.permissions import may_apply

TRACKS = {
    Kind.RATED: Track.NATIONAL,
    Kind.TITLE: Track.NATIONAL,
    Kind.GRADE: Track.OPEN,
    Kind.OPEN: Track.OPEN,
    Kind.UNRATED: Track.UNRATED,
}
SYSTEMS: dict[Kind, System] = {Kind.RATED: "national", Kind.TITLE: "national", Kind.GRADE: "grades", Kind.OPEN: "open"}
PURPOSES = {
    Kind.RATED: _("It moves national ratings, and needs an approval to hold."),
    Kind.TITLE: _("It is rated, and players can earn norms for a master’s title."),
    Kind.GRADE: _("Amateurs earn grades by their scores."),
    Kind.OPEN: _("For schools, clubs and online play. It moves open ratings."),
    Kind.UNRATED: _("Its results are reviewed and published, and nothing is rated."),
}
# This is `Event.kind`, for a query of sections.
KIND_OF_SECTION = Case(
    When(event__track=Track.UNRATED, then=Value(Kind.UNRATED.value)),
    When(event__grades_up_to__isnull=False, then=Value(Kind.GRADE.value)),
    When(event__track=Track.OPEN, then=Value(Kind.OPEN.value)),
    When(event__title_level="", then=Value(Kind.RATED.value)),
    default=Value(Kind.TITLE.value),
)


def switched_on() -> list[Kind]:
    return [kind for kind in Kind if is_on(SYSTEMS.get(kind))]


def name_of(kind: str) -> str:
    """A system that is switched off is not named."""
    return str(Kind(kind).label) if kind in switched_on() else ""


def choices() -> list[tuple[str, str]]:
    return [(kind.value, str(kind.label)) for kind in switched_on()]


def kinds_for(user: User) -> list[Kind]:
    return [kind for kind in switched_on() if may_apply(user, TRACKS[kind])]


def default_of(kinds: list[Kind]) -> Kind:
    """A rated competition is the default only where the register has the arbiters that its approval needs."""
    if Kind.RATED in kinds and _has_senior_arbiters():
        return Kind.RATED
    return next(kind for kind in (Kind.OPEN, Kind.GRADE, Kind.UNRATED) if kind in kinds)


def _has_senior_arbiters() -> bool:
    rules = rulebook_for(Period.holding(timezone.localdate())).rules
    senior = ARBITER_GRADES[ARBITER_GRADES.index(rules.arbiter_grade) :]
    return Arbiter.objects.filter(grade__in=senior, valid_until__gte=timezone.localdate()).count() >= rules.min_arbiters

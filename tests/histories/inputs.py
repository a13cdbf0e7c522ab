"""The right inputs, and how to give each of them to a federation through the real services."""

from dataclasses import dataclass, field
from datetime import date
from random import Random

from federation.accounts.models import Claim
from federation.core.periods import Period
from federation.discipline.models import Penalty
from federation.discipline.services import save_penalty
from federation.register.models import Unit
from ratings.pools.services.profiles import set_hidden
from tests.club import PNG, pupil, title
from tests.titles.grades.events import hold
from tests.tournaments.corrections.steps import record
from tests.world import NAMES, UNITS, round_robin, with_row
from titles.applications.models import TitleReview
from titles.applications.services import reviews
from titles.grades.services import decisions
from tournaments.competitions.models import SignupRequest
from tournaments.competitions.services import entries
from tournaments.crosstable.berger import berger
from tournaments.crosstable.cells import Result
from tournaments.crosstable.draft import Identity
from tournaments.events.models import Event
from tournaments.families.services import signups, verifications
from tournaments.families.services.verifications import VerificationCorrection
from tournaments.placings.services import levels

PERIODS = [Period.named(name) for name in ("2024-07", "2025-01", "2025-07")]
# After every event, and covering the last list and today.
BANNED_FROM = date(2025, 6, 20)
RESULTS = (Result.LOSS, Result.DRAW, Result.WIN)


@dataclass
class Rated:
    day: date
    field: list[int]
    seed: int

    def draft(self):
        random = Random(self.seed)
        results = {pair: random.choice(RESULTS) for pairs in berger(len(self.field)) for pair in pairs}
        return round_robin(self.field, lambda red, black: results[red, black])

    def event(self, world, code):
        event = world.event(self.day, code=code, name=code)
        levels.set_level(world.rating_officer, event, "B")
        return event


@dataclass
class Inputs:
    """What is left once every mistake has been corrected, and every undone action forgotten."""

    rated: dict[str, Rated] = field(default_factory=dict)
    graded: dict[str, tuple[date, str]] = field(default_factory=dict)
    banned: set[str] = field(default_factory=set)
    hidden: set[str] = field(default_factory=set)
    entered: set[str] = field(default_factory=set)


def ban(world, public_id):
    penalty = Penalty(player=record(public_id), kind="ban", first_day=BANNED_FROM, grounds="违纪")
    return save_penalty(world.admin, penalty)


def verify(club, letter):
    """A family signs up with a name, a birth date and a grade, and staff take the child for this pupil."""
    child, user = pupil(letter), club.world.user(f"family-{SignupRequest.objects.count()}")
    request = SignupRequest(name=child.name, sex=child.sex, unit=child.unit, grade=title("grade-2"))
    request.birth_date, request.guardian = date(2015, 5, 21), "家长"
    signups.send(user, request, PNG)
    signups.verify(club.officer, request, child, request.grade)
    assert Claim.objects.filter(user=user, player=child).exists()
    return request


def undo_verification(club, request):
    request.refresh_from_db()
    undoing = VerificationCorrection(None, verifications.fixed_the_start(request), True, "不是同一人")
    verifications.correct(club.officer, request, undoing)


def settle_grades(world):
    """The title officer revokes what is no longer earned and awards what is, the earliest event first."""
    for event in Event.objects.exclude(grades_up_to=None).order_by("last_day", "code"):
        for review in TitleReview.objects.filter(settled_on=None, event=event):
            reviews.settle(world.operator, review, True, "成绩已更正")
        decisions.award_all(world.operator, [event])


def give(club, section, inputs):
    """Each input goes in once, and rightly."""
    world = club.world
    for code, each in sorted(inputs.rated.items()):
        world.approve(each.event(world, code), each.draft())
    for code, (day, order) in sorted(inputs.graded.items(), key=lambda item: item[1][0]):
        hold(club, order, code, day)
        settle_grades(world)
    for letter in sorted(inputs.entered):
        entries.enter(club.organiser, section, pupil(letter))
    for public_id in sorted(inputs.banned):
        ban(world, public_id)
    for public_id in sorted(inputs.hidden):
        set_hidden(world.admin, record(public_id), True, "家长要求")
    for period in PERIODS:
        world.publish(period.name)


def with_mistake(draft, kind, twin_of):
    """The first row is wrong in one of the ways that reach the register."""
    first = draft.rows[0]
    elsewhere = Unit.objects.get(name="四川").name
    fields = {
        "transfer": {"unit": elsewhere},
        "rename": {"name": first.name + "儿", "identity": Identity.RENAMED},
        "newcomer": {"id": "", "name": "误录者", "identity": Identity.NEWCOMER, "sex": "M"},
        "twin": {"id": twin_of[first.id]},
    }
    return with_row(draft, 1, **fields[kind])


def as_registered(draft):
    """A mistake may have changed the register, but not what the arbiters write."""
    for row in draft.rows:
        index = int(row.id) - 1
        draft = with_row(draft, row.no, name=NAMES.split()[index], unit=UNITS[index % 4])
    return draft

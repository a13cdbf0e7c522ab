"""The demo's grade events (awarded, awaiting the title officer, in play and to come), and a parent of two."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from federation.core.models import User
from federation.demo import COACH_LOGIN, PARENT_LOGIN, demo_steps
from federation.register.models import Player
from federation.register.queries.titles import titles_by_code
from federation.register.services.clubs import club_of
from federation.site.permissions import operator
from ratings.national.engine.records import System
from ratings.pools.queries import starts
from titles.grades.services import decisions, proposals
from tournaments.competitions.demo import FIRST_ID, PUPILS
from tournaments.competitions.models import Competition, Section, SignupRequest, end_of_day
from tournaments.competitions.services import competitions, entries
from tournaments.events.models import Event
from tournaments.families.services import signups
from tournaments.formats.reading import Reading
from tournaments.formats.workbook import write_workbook
from tournaments.reports.assessment.checks import assess
from tournaments.reports.demo.play import invent
from tournaments.reports.services import approval, drafts, workflow

ROUNDS = 7


@demo_steps.register(order=95)
def load() -> None:
    organiser, officer = (User.objects.get(username=name) for name in ("organiser", "title"))
    ids = [str(FIRST_ID + number) for number in range(PUPILS - 16, PUPILS)]
    pupils = list(Player.objects.filter(public_id__in=ids).select_related("unit").order_by("pk"))
    _parent_of(pupils[-2:], organiser, officer)
    decisions.award_all(officer, [_hold(organiser, officer, "第一期", 12, pupils)])
    _hold(organiser, officer, "第二期", 4, pupils)
    coming = Event.objects.filter(name__startswith="金陵棋社少儿象棋等级赛").earliest("pk")
    proposals.set_ceiling(officer, coming, titles_by_code()["candidate-master"])
    in_play = Event.objects.filter(name__startswith="南京市少儿象棋公开赛").earliest("pk")
    proposals.set_ceiling(officer, in_play, titles_by_code()["grade-4"])


def _parent_of(children: list[Player], organiser: User, officer: User) -> None:
    parent = User(username=PARENT_LOGIN, name="林静", password=organiser.password)
    for child in children:
        request = SignupRequest(name=child.name, sex=child.sex, birth_date=child.birth_date, unit=child.unit)
        request.guardian, request.club = parent.name, club_of(User.objects.get(username=COACH_LOGIN))
        signups.verify(officer, signups.send(parent, request, None, for_another=True), child, None)
    # The first child's other guardian has asked on the child's page, and waits in the queue.
    child, father = children[0], User(username="second-parent", name="周远", password="!")
    request = SignupRequest(name=child.name, sex=child.sex, birth_date=child.birth_date, unit=child.unit)
    request.stated_id, request.guardian, request.remarks = child.public_id, father.name, "孩子的父亲，教练可以证明。"
    signups.send(father, request, None, for_another=True)


def _hold(organiser: User, officer: User, name: str, days_ago: int, pupils: list[Player]) -> Event:
    day, titles = timezone.localdate() - timedelta(days_ago), titles_by_code()
    competition = Competition(name=f"江苏省象棋棋士等级赛（{name}）", entries_close_at=end_of_day(day))
    section = Section(name="少儿组", highest=titles["association-master"])
    details = {
        "first_day": day,
        "last_day": day,
        "place": "南京",
        "system": System.SWISS,
        "rounds": ROUNDS,
        "minutes": 20,
    }
    competitions.save_competition(organiser, competition, [section], details)
    proposals.set_ceiling(officer, event := section.event, titles["grade-1"])
    for pupil in pupils:
        entries.enter(operator(), section, pupil)
    strengths = starts.starts([pupil.pk for pupil in pupils], event.rulebook, day)
    draft = invent(System.SWISS, pupils, strengths | {p.pk: 1400 for p in pupils[-2:]}, ROUNDS, Random(days_ago))
    upload = drafts.receive_upload(organiser, event, "成绩表.xlsx", write_workbook(draft))
    report = drafts.use_upload(organiser, upload, Reading(draft, (), (), "", ""))
    workflow.sign(operator(), report, report.edits)
    approval.approve(operator(), report, assess(report).checksum)
    return event

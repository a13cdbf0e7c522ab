"""A competition that asks questions, and has a full section with a waiting list."""

from datetime import timedelta

from django.utils import timezone

from federation.core.models import User
from federation.demo import CLUB_LOGINS, HOST_UNIT, demo_steps
from federation.register.models import Player, Unit
from federation.register.queries.titles import titles_by_code
from ratings.national.engine.records import System
from ratings.pools.queries.players import players_of
from tournaments.competitions.demo import FIRST_ID
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import Competition, Section, end_of_day
from tournaments.competitions.services import competitions
from tournaments.entering.models import Question
from tournaments.entering.services import entering, questions

NAME = "金陵棋社新苗杯"
PLACES = 6


@demo_steps.register(order=91)
def load() -> None:
    organiser, day = User.objects.get(username="organiser"), timezone.localdate() + timedelta(days=24)
    competition = Competition(name=NAME, entries_close_at=end_of_day(day - timedelta(days=3)))
    top = titles_by_code()["grandmaster"]
    full, girls = (
        Section(name="公开组", highest=top, places=PLACES),
        Section(name="女子组", highest=top, sex="F", places=16),
    )
    details = {"first_day": day, "last_day": day, "place": "南京", "system": System.SWISS, "rounds": 5, "minutes": 20}
    details["host"] = Unit.objects.get(name=HOST_UNIT)
    competitions.save_competition(organiser, competition, [full, girls], details)
    size = Question(label="纪念衫尺码", kind=Question.Kind.CHOICE, options="130\n140\n150\n160", is_required=True)
    number = Question(label="身份证号", details="用于购买比赛当天的意外保险。", is_sensitive=True)
    pledge = Question(label="安全承诺", kind=Question.Kind.DECLARATION, is_required=True)
    pledge.details = "孩子身体状况适合参赛。比赛期间由家长或教练负责接送和看护。"
    for question in (size, number, Question(label="参赛证照片", kind=Question.Kind.PORTRAIT), pledge):
        question.competition = competition
        questions.save_question(organiser, question)
    pupils = Player.objects.filter(public_id__in=[str(FIRST_ID + 2 + each) for each in range(PLACES + 2)])
    lines = [f"{each.public_id},{each.name},{140 if n != 1 else ''},是" for n, each in enumerate(pupils.order_by("pk"))]
    enter_squad(organiser, competition, "\n".join([f"棋手编号,姓名,{size},{pledge}", *lines]), section=full)
    parent = User.objects.get(username=CLUB_LOGINS[1])
    entering.enter(parent, full, players_of(parent)[0], {size: "150", pledge: True})

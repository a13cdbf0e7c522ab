"""The demo has a children's competition in its fourth round."""

from datetime import date, timedelta
from random import Random

from django.utils import timezone

from federation.accounts.services import accounts
from federation.core.models import User
from federation.demo import COACH_LOGIN, GIVEN, HOST_UNIT, SURNAMES, demo_steps
from federation.register.models import Arbiter, Club, Title, Unit
from federation.register.services import clubs
from federation.site.permissions import RoleKind
from ratings.national.engine.records import System
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import Competition, Section, end_of_day
from tournaments.competitions.services import competitions
from tournaments.hall.services.check_in import check_in
from tournaments.rounds.models import Board
from tournaments.rounds.services import results, rounds, starters

CLUBS = ("金陵棋社", "玄武实验小学", "秦淮少年宫")
SQUAD = 7
ROUND_IN_PLAY = 4
REGULATIONS = "一、采用最新全国象棋竞赛规则，积分编排制七轮。\n二、每方二十分钟，每步加五秒。\n三、各组录取前八名。"


@demo_steps.register(order=92)
def load() -> None:
    random, today = Random(15), timezone.localdate()
    organiser, admin = (User.objects.get(username=name) for name in ("organiser", "admin"))
    top, cut = Title.objects.get(code="grandmaster"), date(today.year - 9, 1, 1)
    sections = [
        Section(name="U9组", highest=top, born_from=cut),
        Section(name="U12组", highest=top, born_from=cut.replace(year=cut.year - 3), born_until=cut - timedelta(1)),
    ]
    competition = Competition(name="南京市少儿象棋公开赛", entries_close_at=end_of_day(today), regulations=REGULATIONS)
    competition.schedule = "第一天 9:00、10:30、14:00、15:30\n第二天 9:00、10:30、14:00，16:00 颁奖"
    details = {"first_day": today, "last_day": today + timedelta(1), "place": "南京", "system": System.SWISS}
    details["host"] = Unit.objects.get(name=HOST_UNIT)
    details |= {"rounds": 7, "minutes": 20, "increment": 5}
    competitions.save_competition(
        organiser, competition, sections, details, arbiters=[*Arbiter.objects.exclude(user=None)]
    )

    surnames, unit = iter(SURNAMES * 2), Unit.objects.get(name=HOST_UNIT)
    for name in CLUBS:
        club = Club(name=name, unit=unit, kind="school" if "小学" in name else "club")
        club.contact, club.phone = f"{SURNAMES[CLUBS.index(name)]}老师", f"025-0000000{CLUBS.index(name)}"
        clubs.save_club(admin, club)
        lines = [
            f"{next(surnames)}{random.choice('乐嘉语承')}{random.choice(GIVEN[sex])} {sex} {year}-06-01 新"
            for year in (cut.year + 1, cut.year - 2)
            for sex in random.choices("MMF", k=SQUAD)
        ]
        enter_squad(organiser, competition, "\n".join(lines), club=club)
    coach = User.objects.create(username=COACH_LOGIN, name="叶知秋", password=organiser.password)
    accounts.grant_role(admin, coach, RoleKind.COACH, club=Club.objects.get(name=CLUBS[0]))
    for section in sections:
        _play(organiser, section, random)


def _play(organiser: User, section: Section, random: Random) -> None:
    check_in(organiser, section.competition, list(section.entries.values_list("pk", flat=True)), True)
    starters.draw_numbers(organiser, section, starters.Order.ENTRY, checked_in_only=True)
    for number in range(1, ROUND_IN_PLAY + 1):
        round = rounds.publish(organiser, section, rounds.pair(organiser, section, number).checksum)
        boards = list(round.boards.filter(outcome=""))
        for board in boards[: len(boards) // 2] if number == ROUND_IN_PLAY else boards:
            outcome = random.choices(Board.Outcome.values[1:4], (5, 1, 4))[0]
            results.enter(organiser, section, board.pk, "outcome", "", outcome)

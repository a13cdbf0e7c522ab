"""The demo has a year of a club's open events, a playing site, and a ladder night in progress."""

from collections.abc import Sequence
from datetime import date, timedelta
from random import Random

from django.db.models import F
from django.utils import timezone

from federation.core.models import User
from federation.core.pdf import render_pdf
from federation.demo import CLUB_LOGINS, GIVEN, HOST_UNIT, SURNAMES, demo_steps, import_rows
from federation.register.models import Player, Title, Unit
from federation.site.permissions import operator
from ratings.ladder.models import Game, Member, Room
from ratings.ladder.services import games, members, rooms
from ratings.national.engine.records import DRAW, LOSS, WIN, System
from ratings.pools.queries import players, starts
from ratings.pools.rules import expected
from tournaments.competitions import admission
from tournaments.competitions.models import Competition, Section, SignupRequest, end_of_day
from tournaments.competitions.services import competitions, entries
from tournaments.events.models import Report
from tournaments.families.services import signups
from tournaments.formats.reading import Reading
from tournaments.formats.workbook import write_workbook
from tournaments.reports.assessment.checks import assess
from tournaments.reports.demo.play import invent
from tournaments.reports.services import approval, drafts, workflow

PUPILS = 36
FIRST_ID = 10001
ALIASES = "过河卒 卧槽马 巡河车 担子炮 连环马 空头炮 花心象 羊角士 铁门栓 双车错 海底捞月 二鬼拍门"
# Days ago, the name, and each side's minutes.
PAST = (
    (300, "春季少儿象棋赛", 60),
    (240, "周末快棋赛", 15),
    (170, "暑期象棋联赛", 60),
    (130, "迎新快棋赛", 20),
    (90, "超快棋之夜", 5),
    (45, "秋季少儿象棋赛", 60),
)


class DemoClub:
    def __init__(self) -> None:
        self.random, self.today, self.rules = Random(7), timezone.localdate(), players.rulebook_on().rules
        self.organiser, self.officer = (User.objects.get(username=name) for name in ("organiser", "rating"))
        self.titles = Title.objects.in_bulk(field_name="code")
        import_rows("players", iter([("id", "name", "sex", "unit", "birth_date", "title"), *self._rows()]))
        ids = [str(FIRST_ID + number) for number in range(PUPILS)]
        self.pupils = list(Player.objects.filter(public_id__in=ids).select_related("unit").order_by("pk"))
        begin = starts.starts([pupil.pk for pupil in self.pupils], self.rules, self.today)
        self.strengths = {pupil.pk: begin[pupil.pk] + self.random.randint(-100, 250) for pupil in self.pupils}

    def _rows(self) -> list[tuple[object, ...]]:
        rows: list[tuple[object, ...]] = []
        for number, surname in enumerate((SURNAMES * 2)[:PUPILS]):
            sex, born = "MMF"[number % 3], date(self.today.year - 8 - number % 8, 1 + number % 12, 1 + number % 28)
            name = surname + self.random.choice("子小一思") + self.random.choice(GIVEN[sex])
            grade = f"grade-{3 + number * 5 % 12}" if number < PUPILS - 4 else ""
            rows.append((FIRST_ID + number, name, sex, ("江苏", "江苏", "上海", "浙江")[number % 4], born, grade))
        return rows

    def announce(self, name: str, day: date, minutes: int, sections: Sequence[Section], aliases: bool = False) -> None:
        competition = Competition(
            name=f"金陵棋社{name}", entries_close_at=end_of_day(day), notes="上午九点开赛，请提前十五分钟报到。"
        )
        details = {"first_day": day, "last_day": day, "place": "南京", "system": System.SWISS, "rounds": 5}
        details |= {"minutes": minutes, "increment": 3, "pseudonymous": aliases}
        competitions.save_competition(self.organiser, competition, sections, details)

    def everyone(self) -> Section:
        return Section(highest=self.titles["grandmaster"])

    def play(self, section: Section, players: Sequence[Player]) -> Report:
        draft = invent(System.SWISS, players, self.strengths, 5, self.random)
        upload = drafts.receive_upload(self.organiser, section.event, "成绩表.xlsx", write_workbook(draft))
        report = drafts.use_upload(self.organiser, upload, Reading(draft, (), (), "", ""))
        workflow.sign(operator(), report, report.edits)
        return report

    def hold(self, section: Section, players: Sequence[Player]) -> None:
        report = self.play(section, players)
        approval.approve(operator(), report, assess(report).checksum)

    def field(self, size: int) -> list[Player]:
        return [self.pupils[0], *self.random.sample(self.pupils[1:], size - 1)]

    def score(self, red: int, black: int) -> int:
        roll = self.random.random() - expected(self.strengths[red], self.strengths[black], self.rules)
        return DRAW if abs(roll) < 0.08 else WIN if roll < 0 else LOSS


@demo_steps.register(order=90)
def load() -> None:
    club = DemoClub()
    _accounts(club)
    for days_ago, name, minutes in PAST:
        club.announce(name, club.today - timedelta(days=days_ago), minutes, [section := club.everyone()])
        club.hold(section, club.field(24))

    club.announce("蒙面网络赛", club.today - timedelta(days=20), 15, [section := club.everyone()], aliases=True)
    field = club.field(10)
    for player, alias in zip(field, ALIASES.split(), strict=False):
        entries.enter(operator(), section, player, alias)
    club.hold(section, field)
    club.announce("月赛", club.today - timedelta(days=2), 20, [section := club.everyone()])
    club.play(section, club.field(12))

    sections = [
        Section(name="启蒙组", highest=club.titles["grade-11"]),
        Section(name="提高组", lowest=club.titles["grade-10"], highest=club.titles["grade-6"]),
        Section(name="精英组", lowest=club.titles["grade-5"], highest=club.titles["association-master"], places=32),
    ]
    club.announce("少儿象棋等级赛", club.today + timedelta(days=14), 20, sections)
    for section in sections:
        verdicts = admission.verdicts(section, [pupil.pk for pupil in club.pupils])
        fitting = [p for p in club.pupils[2:] if not (verdicts[p.pk].refusal or verdicts[p.pk].plays_up)]
        for pupil in fitting[:5]:
            entries.enter(operator(), section, pupil)
    _announce_age_groups(club)
    _ladder(club)


def _announce_age_groups(club: DemoClub) -> None:
    """Staff hold a grade competition in twelve sections, which is open for entry."""
    day, top = club.today + timedelta(days=40), club.titles["grandmaster"]
    sections = [
        Section(
            name=f"{year}年{word}组", sex=sex, born_from=date(year, 1, 1), born_until=date(year, 12, 31), highest=top
        )
        for year in range(day.year - 12, day.year - 6)
        for sex, word in (("M", "男子"), ("F", "女子"))
    ]
    competition = Competition(name=f"{day.year}年江苏省少儿象棋等级赛", entries_close_at=end_of_day(day - timedelta(5)))
    details = {"first_day": day, "last_day": day + timedelta(1), "place": "苏州", "host": club.pupils[0].unit}
    details |= {"system": System.SWISS, "rounds": 7, "minutes": 20, "increment": 5}
    admin = User.objects.get(username="admin")
    competitions.save_competition(admin, competition, sections, details | {"grades_up_to": club.titles["grade-1"]})


def _accounts(club: DemoClub) -> None:
    """It makes two verified players, and one who waits."""
    for username, pupil in zip((*CLUB_LOGINS, "newcomer"), (*club.pupils[:2], None), strict=True):
        user = User(username=username, name=pupil.name if pupil else "江小满", password=club.organiser.password)
        grade = players.grades([pupil.pk])[pupil.pk] if pupil else club.titles["grade-9"]
        unit = pupil.unit if pupil else Unit.objects.get(name=HOST_UNIT)
        sex, born = (pupil.sex, pupil.birth_date) if pupil else ("F", date(club.today.year - 10, 5, 21))
        request = SignupRequest(name=user.name, sex=sex, birth_date=born, unit=unit, grade=grade, remarks="金陵棋社")
        request.guardian = f"{user.name[0]}建华"
        paper = {"title": "象棋棋手等级证书", "subtitle": "示例", "footer": "", "text": f"{user.name} · {grade}"}
        signups.send(user, request, render_pdf("tournaments/competitions/sample.typ", paper))
        if pupil:
            signups.verify(club.officer, request, pupil, grade)


def _ladder(club: DemoClub) -> None:
    """The first pupil has played three placement games, and the second has yet to choose a start."""
    regulars = club.pupils[2:14]
    for pupil in (club.pupils[0], *regulars):
        members.choose_start(operator(), pupil, "professional" if club.strengths[pupil.pk] > 1450 else "amateur")
    site = rooms.open_room(club.officer, Room(name="示例对弈平台", is_site=True, organiser=club.organiser))
    for round in range(9):
        ratings = dict(Member.objects.values_list("player", "rating"))
        order = sorted(regulars, key=lambda pupil: ratings[pupil.pk] + club.random.randint(0, 150))
        pairs = [*zip(order[::2], order[1::2], strict=True), *[(club.pupils[0], order[-1])] * (round < 3)]
        for board, (red, black) in enumerate(pairs):
            games.post_game(club.organiser, site, f"{round}-{board}", red, black, club.score(red.pk, black.pk))
        site.games.filter(key__startswith=f"{round}-").update(started_at=F("started_at") - timedelta(weeks=9 - round))

    night = rooms.open_room(club.organiser, Room(name="金陵棋社天梯之夜"))
    for is_last in (False, True):
        for pupil in regulars:
            rooms.join(operator(), night, pupil)
        # As if they had waited a while.
        night.tickets.update(since=F("since") - timedelta(minutes=3))
        rooms.join(operator(), night, regulars[0])
        for game in [] if is_last else night.games.filter(state=Game.State.PLAYING):
            games.settle(club.organiser, game, club.score(game.red_id, game.black_id))

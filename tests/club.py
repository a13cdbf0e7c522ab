"""A club in the small federation, with its open events and its ladder, built through the real services."""

from datetime import date, timedelta

from django.utils import timezone

from federation.accounts.models import Claim
from federation.register.models import Player, Title
from federation.site.permissions import RoleKind
from ratings.ladder.models import Member, Room
from ratings.ladder.services import games, members, rooms
from ratings.pools.models import Rating
from tests.pictures import photo
from tests.world import load
from titles.grades.services import proposals
from tournaments.competitions.models import Competition, Section, end_of_day
from tournaments.competitions.services import competitions
from tournaments.events.models import Event, Track
from tournaments.events.queries import latest_report
from tournaments.events.services import events
from tournaments.formats.reading import Options, read_report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, drafts, workflow

# They start at 1500, 1600, 1500, 1600, 1950, 1000, and by age.
PUPILS = """id,name,sex,unit,birth_date,title
PA,安小满,F,江苏,2014-03-09,grade-6
PB,白思远,M,上海,2013-07-21,grade-4
PC,曹一鸣,M,浙江,2012-11-02,grade-6
PD,丁子墨,M,湖北,2011-01-30,grade-4
PE,鄂知行,M,四川,2009-05-17,association-master
PF,冯乐童,F,河北,2016-09-05,grade-16
PG,高望舒,M,山东,2006-03-10,
"""
RESULTS = {">": "1-0", "=": "1/2-1/2", "<": "0-1", "+": "+/-"}
SCORES = {">": 2, "=": 1, "<": 0}
PNG = photo("PNG")


def pupil(letter):
    return Player.objects.select_related("unit").get(public_id=f"P{letter}")


def title(code):
    return Title.objects.get(code=code)


def game_list(played):
    """In "A>B C=D", A beats B in the first round, and C draws with D in the second."""
    lines = ["round,red,red_unit,black,black_unit,result"]
    for round, (red, result, black) in enumerate(played.split(), 1):
        red, black = pupil(red), pupil(black)
        lines.append(f"{round},{red.name},{red.unit.name},{black.name},{black.unit.name},{RESULTS[result]}")
    return "\n".join(lines).encode()


def pool(name="open-standard"):
    return {
        key[1:]: rating for key, rating in Rating.objects.filter(pool=name).values_list("player__public_id", "rating")
    }


def ladder():
    return {key[1:]: rating for key, rating in Member.objects.values_list("player__public_id", "rating")}


class Club:
    def __init__(self, world):
        self.world, self.officer = world, world.rating_officer
        load("players", PUPILS)
        self.organiser = world.user("organiser", RoleKind.ORGANISER)
        self.posted = 0

    def account(self, letter):
        user = self.world.user(f"pupil-{letter.lower()}")
        Claim.objects.create(user=user, player=pupil(letter), state=Claim.State.CONFIRMED)
        return user

    def event(self, code, day=date(2024, 3, 10), **fields):
        details = {"name": f"棋社赛{code}", "system": "swiss", "first_day": day, "last_day": day, "minutes": 60}
        return events.apply_for_event(self.organiser, Event(code=code, track=Track.OPEN, **details | fields), [])

    def send(self, event, played):
        data = game_list(played)
        upload = drafts.receive_upload(self.organiser, event, "games.csv", data)
        report = drafts.use_upload(self.organiser, upload, read_report(data, Options()))
        workflow.sign(self.organiser, report, report.edits)
        return latest_report(event)

    def approve(self, event, played):
        report = self.send(event, played)
        approval.approve(self.officer, report, assess(report).checksum)
        return event

    def hold(self, code, played, day=date(2024, 3, 10), **fields):
        return self.approve(self.event(code, day, **fields), played)

    def correct(self, event, played):
        workflow.start_correction(self.organiser, event, "录入有误")
        self.approve(event, played)

    def announce(self, *ranges, places=None, **fields):
        """An event that ends today, with a section for each pair of grades."""
        today = timezone.localdate()
        sections = [
            Section(name=f"第{number}组", lowest=lowest and title(lowest), highest=title(highest), places=places)
            for number, (lowest, highest) in enumerate(ranges or [(None, "grandmaster")], 1)
        ]
        details = {"first_day": today - timedelta(1), "last_day": today, "system": "swiss", "minutes": 60} | fields
        ceiling = details.pop("grades_up_to", None)
        competitions.save_competition(
            self.organiser, Competition(name="少儿赛", entries_close_at=end_of_day(today)), sections, details
        )
        if ceiling:
            proposals.set_ceiling(self.officer, sections[0].event, ceiling)
        return sections

    def start(self, letters, choice="amateur"):
        for letter in letters:
            members.choose_start(self.world.operator, pupil(letter), choice)

    def night(self, **fields):
        return rooms.open_room(self.organiser, Room(name="天梯之夜", **fields))

    def site(self):
        return rooms.open_room(self.officer, Room(name="对弈平台", is_site=True, organiser=self.organiser))

    def post(self, site, played):
        found = []
        for red, result, black in played.split():
            self.posted += 1
            key = f"game-{self.posted}"
            found.append(games.post_game(self.organiser, site, key, pupil(red), pupil(black), SCORES[result])[0])
        return found

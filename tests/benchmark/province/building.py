"""The province at some age: its history, and today's competitions, which are made through the real services."""

import random
import shutil
from dataclasses import dataclass
from datetime import date, timedelta

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from federation.core.models import User
from federation.jobs.models import Job
from federation.register.models import Player, Title, Unit
from federation.site.permissions import RoleKind, operator
from tests.benchmark.province import history
from tests.benchmark.report import say
from tests.benchmark.workload import Workload
from tests.hall import Hall
from titles.grades.models import PromotionTable
from titles.grades.services import proposals
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import Competition, Section, end_of_day
from tournaments.competitions.services import competitions
from tournaments.entering.models import Question
from tournaments.entering.services.questions import save_question
from tournaments.events.queries import latest_report
from tournaments.payments.models import PaymentTerms
from tournaments.payments.services.terms import save_terms
from tournaments.reports.services import workflow

DATABASE = settings.DATABASES["default"]["NAME"]
LIVE, PLAYED, COMING = "今日等级赛", "昨日等级赛", "下月等级赛"
ROLES = {
    "organiser": [RoleKind.ORGANISER],
    "officer": [RoleKind.RATING_OFFICER, RoleKind.TITLE_OFFICER],
    "admin": [RoleKind.ADMINISTRATOR],
}


@dataclass(frozen=True)
class Size:
    children: int = 20_000  # each year
    competitions: int = 150  # each year
    arbiters: int = 8  # each with a section in the hall
    boards: int = 20  # of such a section
    sections: int = 12  # that await approval
    awards: int = 335
    squad: int = 400
    imported: int = 900
    phones: int = 1000
    parents: int = 300
    report: int = 5000
    paired: int = 1000
    pace: float = 1  # It multiplies the pauses of people and of polls.


TRIAL = Size(300, 2, 2, 5, 4, 32, 20, 30, 20, 4, 100, 100, 0.05)


class Province:
    """`folder` keeps each database as it was built. Today's competitions are of that day, so it serves for no other."""

    def __init__(self, size, folder):
        self.size, self.folder = size, folder

    def open(self, years):
        """Whatever has been done to the database is dropped."""
        kept = self.folder / f"{timezone.localdate()}-{self.size.children}-children-{years}-years.sqlite3"
        self._restore(kept if kept.exists() else self.folder / "empty.sqlite3")
        self.workload = Workload(0, list(Unit.objects.values_list("name", flat=True)[:13]))
        if not kept.exists():
            self._build(years)
            self._keep(kept)
        self.organiser, self.officer, self.admin = (User.objects.get(username=name) for name in ROLES)
        self.live, self.played, self.coming = (Competition.objects.get(name=name) for name in (LIVE, PLAYED, COMING))
        self.workload.random = random.Random(1)

    def _restore(self, kept):
        connection.close()
        for file in DATABASE.parent.glob(f"{DATABASE.name}*"):
            file.unlink()
        if kept.exists():
            shutil.copy(kept, DATABASE)
        call_command("migrate", verbosity=0)
        if not kept.exists():
            self._keep(kept)

    def _keep(self, kept):
        connection.close()
        shutil.copy(DATABASE, kept)

    def newcomer(self):
        """It gives a name, a sex, a birth date and a unit. The register may have a namesake, as in life."""
        rng, year = self.workload.random, timezone.localdate().year
        born = date(year - 13, 1, 1) + timedelta(rng.randrange(2500))
        return self.workload.name(), rng.choice("男女"), str(born), rng.choice(self.workload.units)

    def children(self, count):
        """These are of the latest year."""
        latest = Player.objects.filter(public_id__startswith="0").select_related("unit").order_by("-public_id")
        return self.workload.random.sample(list(latest[: self.size.children - 1]), count)

    def _build(self, years):
        size, today, file = self.size, timezone.localdate(), settings.DENGJI_HOME / f"children-{years}.csv"
        say(f"Building {years} × {size.children:,} children and {years} × {size.competitions} competitions")
        staff = [User.objects.create(username=name, name=name) for name in ROLES]
        for user in staff:
            for kind in ROLES[user.username]:
                user.roles.create(kind=kind)
        self.organiser = staff[0]
        file.write_text("id,name,sex,unit,birth_date,title\n")
        first_ids = {ago: (years - 1 - ago) * size.children + 1 for ago in reversed(range(years))}
        for ago, first in first_ids.items():
            history.write_children(file, self.workload, range(first, first + size.children), today.year - ago)
        with (settings.DENGJI_HOME / "import.log").open("w") as log:
            call_command("import_players", file, stdout=log, stderr=log)
        with transaction.atomic():
            past = history.History(self.organiser, staff, self.workload.random)
            for ago, first in first_ids.items():
                past.add_year(first, size.children, size.competitions, today - timedelta(365 * ago))
            past.finish()
            say("Playing today's competitions")
            self._live()
            self._played()
            self._coming()
            Job.objects.all().delete()

    def _announce(self, name, sections, day, rounds, **limits):
        highest = Title.objects.get(code="grandmaster")
        sections = [Section(name=f"第{number + 1}组", highest=highest, **limits) for number in range(sections)]
        competition = Competition(name=name, entries_close_at=end_of_day(day))
        details = {"first_day": day, "last_day": day, "system": "swiss", "minutes": 20, "rounds": rounds}
        competitions.save_competition(self.organiser, competition, sections, details)
        return competition, sections

    def _halls(self, competition, sections, lines):
        for number, section in enumerate(sections):
            enter_squad(self.organiser, competition, "\n".join(lines[number :: len(sections)]), section=section)
        assert competition.entries.count() == len(lines)
        return [Hall(self.organiser, section).draw() for section in sections]

    def _play(self, halls, rounds):
        for hall in halls * rounds:
            hall.play_round(lambda _board: self.workload.random.choice(["1-0", "=", "0-1"]))

    def _live(self):
        """Its third round has begun."""
        competition, sections = self._announce(LIVE, self.size.arbiters, timezone.localdate(), 5)
        proposals.set_ceiling(operator(), sections[0].event, Title.objects.get(code="grade-1"))
        lines = [child.public_id for child in self.children(2 * self.size.boards * len(sections))]
        halls = self._halls(competition, sections, lines)
        self._play(halls, 2)
        for hall in halls:
            hall.publish()

    def _played(self):
        """Its reports await approval. A third of its players are newcomers, and everyone earns a grade."""
        table, today = PromotionTable.objects.first(), timezone.localdate()
        held = ["", *(f"grade-{number}" for number in range(12, 17))]
        table.pk, table.valid_from = None, today
        table.data["steps"] = [{"held": each, "earns": "grade-11", "percent": "0"} for each in held]
        table.save()
        competition, sections = self._announce(PLAYED, self.size.sections, today, 5)
        proposals.set_ceiling(operator(), sections[0].event, Title.objects.get(code="grade-1"))
        new = {}
        while len(new) < self.size.awards // 3:
            name, *facts = self.newcomer()
            if not Player.objects.filter(name_key=name).exists():
                new[name] = " ".join([name, *facts, "新"])
        known = [child.public_id for child in self.children(self.size.awards - len(new))]
        self._play(self._halls(competition, sections, [*known, *new.values()]), 5)
        for section in sections:
            report = latest_report(section.event)
            workflow.sign(self.organiser, report, report.edits)

    def _coming(self):
        """It has fees and questions, and its last section asks for a certificate."""
        competition, sections = self._announce(COMING, 8, timezone.localdate() + timedelta(30), 7, fee=18_000)
        Section.objects.filter(pk=sections[-1].pk).update(lowest=Title.objects.get(code="grade-16"))
        terms = PaymentTerms(competition=competition, payee="省棋类协会", instructions="工商银行 6222 0000")
        terms.pay_by = terms.refund_until = timezone.now() + timedelta(20)
        save_terms(self.organiser, terms, {})
        save_question(self.organiser, Question(competition=competition, label="指导老师", is_required=True))
        sizes = Question(competition=competition, label="服装尺码", kind=Question.Kind.CHOICE, options="S\nM\nL")
        save_question(self.organiser, sizes)

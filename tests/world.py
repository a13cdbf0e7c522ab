"""Builds test data through the real services."""

import csv
import html
import io
import re
from dataclasses import replace
from datetime import date, timedelta

from django.core.management import CommandError, call_command
from django.utils.html import strip_tags

from federation.accounts.models import Role
from federation.core.models import User
from federation.core.periods import Period
from federation.imports.arbiters import ArbiterImporter
from federation.imports.players import PlayerImporter
from federation.imports.running import import_file
from federation.register.models import Arbiter, Player, Unit
from federation.site.permissions import RoleKind, operator
from ratings.national.closing.services import closing, publishing
from tournaments.crosstable.berger import berger
from tournaments.crosstable.cells import Result, Side, write_cell
from tournaments.crosstable.draft import Draft, Row
from tournaments.events.models import Event
from tournaments.events.queries import latest_report
from tournaments.events.services import events
from tournaments.formats.reading import Reading
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, drafts, workflow

PASSWORD = "correct horse"
UNITS = ["北京", "上海", "广东", "江苏"]
NAMES = (
    "温柏川 邵岱帆 岳峻楷 秦朗谦 韦松韬 童砚屹 祝铮舟 骆泽钧 严弈恒 范远舸 陆明辰 尹若安 孟雪岚 俞清棠 施采溪 柯雨晴"
)
PLAYER_COLUMNS = "id,name,sex,unit,title,rating"


def players_file():
    """00001-00012 are men, rated from 2510 down by tens. 00013-00016 are women, and the last is unrated."""
    lines = [PLAYER_COLUMNS]
    for index, name in enumerate(NAMES.split()):
        sex, rating = ("M", 2510 - 10 * index) if index < 12 else ("F", {12: 2350, 13: 2250, 14: 2090, 15: ""}[index])
        lines.append(f"{index + 1:05},{name},{sex},{UNITS[index % 4]},grade-1,{rating}")
    return "\n".join(lines)


def register_importer(kind, opening_list=""):
    opening = Period.named(opening_list) if opening_list else None
    importer = {"players": PlayerImporter, "arbiters": ArbiterImporter}[kind]
    return importer(operator(), filename="file.csv", opening_list=opening)


def load(kind, text, opening_list=""):
    return import_file(register_importer(kind, opening_list), text if isinstance(text, bytes) else text.encode())


def player(number):
    return Player.objects.get(public_id=f"{number:05}")


def round_robin(numbers, result=lambda red, black: Result.WIN if red < black else Result.LOSS):
    """`result` is Red's, given the two row numbers. Ranks follow the rows."""
    players = [player(number) for number in numbers]
    rounds = berger(len(players))
    cells = {no: [""] * len(rounds) for no in range(1, len(players) + 1)}
    for index, pairs in enumerate(rounds):
        for red, black in pairs:
            side = Side(black, result(red, black), "r")
            cells[red][index], cells[black][index] = write_cell([side]), write_cell([side.mirrored(red)])
    rows = (Row(no, p.name, p.public_id, p.unit.name, no, tuple(cells[no])) for no, p in enumerate(players, 1))
    return Draft(tuple(rows), len(rounds))


def with_row(draft, no, **fields):
    return replace(draft, rows=tuple(replace(row, **fields) if row.no == no else row for row in draft.rows))


def text_of(response):
    """A page's words, with single spaces between them."""
    assert response.status_code == 200
    return " ".join(html.unescape(strip_tags(re.sub(r"<(t[dh]|li|h\d|span|d[dt])\b", r" <\1", response.text))).split())


def run(*args):
    """A command's standard output, and whether it succeeded."""
    out = io.StringIO()
    try:
        call_command(*map(str, args), stdout=out, stderr=io.StringIO())
    except CommandError:
        return out.getvalue(), False
    return out.getvalue(), True


def table(*args):
    text, succeeded = run(*args)
    assert succeeded
    return list(csv.DictReader(io.StringIO(text)))


class World:
    def __init__(self):
        self.operator = operator()
        load("players", players_file(), "2024-01")
        load(
            "arbiters",
            "id,name,grade,valid_until\nA1,沈观澜,national,2099-12-31\nA2,卫明钧,international,2099-12-31\n"
            "A3,郑云帆,first,2099-12-31",
        )
        self.host = Unit.objects.get(name="江苏")
        self.chief = self.user("chief", RoleKind.ARBITER, arbiter="A1")
        self.deputy = self.user("deputy", RoleKind.ARBITER, arbiter="A2")
        self.other_arbiter = self.user("other", RoleKind.ARBITER, arbiter="A3")
        self.host_officer = self.user("host", RoleKind.UNIT_OFFICER, self.host)
        self.rating_officer = self.user("rating", RoleKind.RATING_OFFICER)
        self.title_officer = self.user("title", RoleKind.TITLE_OFFICER)
        self.admin = self.user("admin", RoleKind.ADMINISTRATOR)

    def user(self, username, role=None, unit=None, arbiter=None):
        user = User(username=username, name=username.title(), email=f"{username}@example.org", language="en")
        user.set_password(PASSWORD)
        user.save()
        if role:
            Role.objects.create(user=user, kind=role, unit=unit)
        Arbiter.objects.filter(public_id=arbiter).update(user=user)
        return user

    def event(self, last_day=date(2024, 3, 10), sanctioned=True, **fields):
        defaults = {"name": "春季赛", "system": "round-robin", "host": self.host, "first_day": last_day - timedelta(5)}
        event = Event(last_day=last_day, **defaults | fields)
        events.apply_for_event(self.chief, event, list(Arbiter.objects.filter(public_id__in=["A1", "A2"])))
        if sanctioned:
            events.decide_sanction(self.rating_officer, event, grant=True, reason="")
        return event

    def fill(self, event, draft=None):
        upload = drafts.receive_upload(self.chief, event, "report.csv", b"-")
        return drafts.use_upload(self.chief, upload, Reading(draft or round_robin(range(1, 5)), (), (), "", ""))

    def submit(self, event, draft=None):
        report = self.fill(event, draft)
        workflow.sign(self.chief, report, report.edits)
        workflow.send(self.host_officer, report, report.edits)
        return latest_report(event)

    def approve(self, event, draft=None):
        report = self.submit(event, draft)
        approval.approve(self.rating_officer, report, assess(report).checksum)
        return report

    def publish(self, name):
        period = Period.named(name)
        revisions = closing.close_period(self.rating_officer, period)
        return publishing.sign_off(self.rating_officer, period, publishing.checksum(revisions))

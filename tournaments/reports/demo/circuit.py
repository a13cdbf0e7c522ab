"""This module holds invented events, through the same services as the pages."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from random import Random
from typing import Any

from federation.core.models import User
from federation.demo import HOST_UNIT, UNITS
from federation.register.models import Arbiter, Player, Unit
from federation.site.permissions import operator
from ratings.national.engine.records import System
from ratings.national.queries import ratings_in_force
from tournaments.crosstable.draft import Draft
from tournaments.events.models import Event, Report
from tournaments.events.queries import latest_report
from tournaments.events.services import events
from tournaments.formats.reading import Reading
from tournaments.formats.workbook import write_workbook
from tournaments.reports.assessment.checks import assess
from tournaments.reports.demo.play import BOARDS, invent
from tournaments.reports.services import approval, drafts, workflow

DAYS = 5
RETIRED = 12  # one player in this many plays no more


class Circuit:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.users = {user.username: user for user in User.objects.all()}
        self.arbiters = list(Arbiter.objects.all()[:2])
        self.players = [p for p in Player.objects.select_related("unit").order_by("pk") if int(p.public_id) % RETIRED]
        opening = ratings_in_force(date.min, (player.pk for player in self.players))
        self.strengths = {p.pk: opening.get(p.pk, 2260 if p.is_woman else 2440) for p in self.players}

    def field(self, size: int, day: date, fits: Callable[[Player], bool], most_unrated: int = 0) -> list[Player]:
        rated = ratings_in_force(day, (player.pk for player in self.players))
        chosen: list[Player] = []
        units: Counter[int] = Counter()
        for player in self.random.sample(self.players, len(self.players)):
            unrated = player.pk not in rated
            if len(chosen) < size and fits(player) and units[player.unit_id] < size // 4 and most_unrated >= unrated:
                chosen.append(player)
                units[player.unit_id] += 1
                most_unrated -= unrated
        return chosen

    def teams(self, count: int) -> list[Player]:
        squads = [[p for p in self.players if p.unit.name == unit and not p.is_woman] for unit in UNITS.split()]
        entered = self.random.sample([squad for squad in squads if len(squad) >= BOARDS], count)
        return [player for squad in entered for player in self.random.sample(squad, BOARDS)]

    def apply(self, name: str, last_day: date, system: System, host: str = HOST_UNIT, **details: Any) -> Event:
        event = Event(
            name=f"{last_day.year}年{name}",
            first_day=last_day - timedelta(days=DAYS),
            last_day=last_day,
            system=system,
            place=host,
            host=Unit.objects.get(name=host),
            minutes=60,
            increment=30,
            **details,
        )
        return events.apply_for_event(operator(), event, self.arbiters)

    def sanction(self, *args: Any, **details: Any) -> Event:
        event = self.apply(*args, **details)
        events.decide_sanction(operator(), event, grant=True, reason="")
        return event

    def invent(self, event: Event, players: Sequence[Player]) -> Draft:
        return invent(System(event.system), players, self.strengths, event.rounds or 0, self.random)

    def fill(self, event: Event, draft: Draft) -> Report:
        upload = drafts.receive_upload(self.users["arbiter"], event, "成绩表.xlsx", write_workbook(draft))
        return drafts.use_upload(self.users["arbiter"], upload, Reading(draft, (), (), "", ""))

    def hold(self, event: Event, players: Sequence[Player]) -> None:
        """As with an archive, it is filed and approved by the operator."""
        report = self.fill(event, self.invent(event, players))
        workflow.sign(operator(), report, report.edits)
        workflow.send(operator(), report, report.edits)
        approval.approve(operator(), latest_report(event), assess(report).checksum)

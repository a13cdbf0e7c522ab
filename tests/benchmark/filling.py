"""The events, approved reports, entrants, norms and placings behind the benchmark's results.

They are written in bulk, since fifty thousand approvals would take hours. `verify` holds them to their results.
"""

from collections import defaultdict

from django.utils import timezone

from federation.core.bulk import write_rows
from federation.register.models import Title, Unit
from ratings.national.engine.records import System
from ratings.rankings.services import events as rankings
from titles.norms.models import MEASURE_JSON, STANDARDS_JSON, Attempt, Norm, NormCalculation, RateTable
from titles.norms.services.verification import store_checksum
from titles.rules.norms import Showing, measure
from titles.rules.standards import Member, standards_of
from tournaments.corrections.integrity import checksums
from tournaments.events.models import Event, Report
from tournaments.reports.models import Entrant

ENTRANT = ("no", "player_id", "unit_id", "rank", "rank_is_stated", "games", "is_open", "alias")
MARKS = "0=1"
TITLE_EVENT_EVERY = 10  # round robins
RANKED_PLAYERS = 100_000


class Archive:
    def __init__(self, site):
        self.site, self.people = site, dict(zip(site.keys, site.workload.people, strict=True))
        self.units, self.round_robins = dict(Unit.objects.values_list("name", "pk")), 0
        self.ranked = set()

    def add(self, event, result):
        is_title_event = event.system is System.ROUND_ROBIN and self.round_robins % TITLE_EVENT_EVERY == 0
        self.round_robins += event.system is System.ROUND_ROBIN
        stored = Event.objects.create(
            **{name: getattr(event, name) for name in ("code", "first_day", "last_day", "system")},
            name=event.code,
            title_level="master" if is_title_event else "",
            applicant=self.site.operator,
            sanction="granted",
            was_granted=True,
        )
        numbers, cells, scores, games = {}, defaultdict(dict), defaultdict(int), defaultdict(int)
        for red, black, score, round, _known in event.games:
            for own, other, colour, won in ((red, black, "r", score), (black, red, "b", 2 - score)):
                side = f"{numbers.setdefault(other, len(numbers) + 1)}{colour}{MARKS[won]}"
                cells[own][round] = f"{cells[own][round]}; {side}" if round in cells[own] else side
                scores[own] += won
                games[own] += 1
        ranks = {key: rank for rank, key in enumerate(sorted(scores, key=scores.get, reverse=True), 1)}
        rows = [
            {"no": no, "id": person[0], "name": person[1], "unit": person[3], "rank": ranks[key]}
            | {"cells": [cells[key].get(round, "") for round in range(1, max(cells[key]) + 1)]}
            for key, no in numbers.items()
            for person in [self.people[key]]
        ]
        content, now = {"rows": rows, "rounds": max(len(each["cells"]) for each in rows)}, timezone.now()
        report = Report.objects.create(
            event=stored, number=1, state="approved", content=content, result=result, sent_at=now, reviewed_at=now
        )
        entrants = (
            (no, key, self.units[self.people[key][3]], ranks[key], True, games[key], False, "")
            for key, no in numbers.items()
        )
        write_rows(Entrant, ENTRANT, entrants, report_id=report.pk)
        checksums.follow_approval(self.site.operator, report)
        if is_title_event:
            self._norms(report, scores, games)
        if event.last_day >= self.site.period.first_day and len(self.ranked) < RANKED_PLAYERS * self.site.scale:
            placings = [(rank, key) for key, rank in ranks.items()]
            rankings.record(rankings.version_of(event.code, event.code, event.last_day, "C", None, placings))
            self.ranked.update(key for rank, key in placings if rank <= 32)

    def _norms(self, report, scores, games):
        table, title, rules = RateTable.objects.first(), Title.objects.get(code="master"), report.event.rulebook
        field = [Member(self.people[key][4], False) for key in scores]
        standard = standards_of(field, "master", table.rates, rules)["master"]
        played = STANDARDS_JSON.dump_python({"master": standard}, mode="json")
        calculation = NormCalculation.objects.create(
            report=report, event=report.event, rate_table=table, played_data=played, basis="field"
        )
        measures = {key: measure(Showing(key, "master", games[key], scores[key]), standard, rules) for key in scores}
        attempts = Attempt.objects.bulk_create(
            Attempt(
                calculation=calculation, player_id=key, title=title, data=MEASURE_JSON.dump_python(each, mode="json")
            )
            for key, each in measures.items()
        )
        Norm.objects.bulk_create(
            Norm(event=report.event, player_id=each.player_id, title=title, attempt=each)
            for each in attempts
            if each.measure.is_norm
        )
        store_checksum(calculation)

"""The years behind the province, written in bulk. Each brings new children, who play that year's competitions."""

import csv
from datetime import date, datetime, time, timedelta

from django.db import connection
from django.utils import timezone

from federation.audit.models import AuditEntry
from federation.core.bulk import write_rows
from federation.jobs.models import Notice
from federation.register.models import Award, Player, Title
from ratings.national.closing.services.results import record_result
from ratings.national.engine.records import EventResult, System
from ratings.pools import rules
from ratings.pools.models import PoolEvent, Profile, Rating, Step
from ratings.pools.queries.players import rulebook_on
from tournaments.competitions.models import Competition, Entry, Section
from tournaments.events.models import Event, Report, Track
from tournaments.reports.models import Entrant

SECTIONS, FIELD, ROUNDS, PROMOTED = 6, 40, 7, 8
GRADE_EVENT_EVERY = 3
POOL, RARE_GRADE = rules.Pool.RAPID.value, "association-master"
ENTRANT = ("no", "player_id", "unit_id", "rank", "rank_is_stated", "games", "is_open", "alias")
ENTRY = ("player_id", "alias", "plays_up", "checked_in", "team", "name", "sex", "created_player")
AUDIT = ("at", "action", "subject_type", "subject", "details", "reason")

# Every section has these games: the round, red's and black's numbers, and red's score.
GAMES = [
    (round + 1, red + 1, FIELD // 2 + (red + round) % (FIELD // 2) + 1, (red * 7 + round * round) % 3)
    for round in range(ROUNDS)
    for red in range(FIELD // 2)
]
CELLS = {no: [] for no in range(1, FIELD + 1)}
for _round, red, black, score in GAMES:
    CELLS[red].append(f"{black}r{'0=1'[score]}")
    CELLS[black].append(f"{red}b{'1=0'[score]}")


def write_children(path, workload, numbers, year):
    """The very first holds a grade that nobody else does."""
    rng = workload.random
    with path.open("a", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [
                f"{number:07}",
                workload.name(),
                "F" if rng.random() < 0.3 else "M",
                rng.choice(workload.units),
                date(year - 14, 1, 1) + timedelta(rng.randrange(3000)),
                RARE_GRADE if number == 1 else rng.choice(["", "", *(f"grade-{n}" for n in range(13, 17))]),
            ]
            for number in numbers
        )


class History:
    def __init__(self, organiser, staff, rng):
        self.organiser, self.staff, self.random = organiser, staff, rng
        self.titles, self.rulebook = Title.objects.in_bulk(field_name="code"), rulebook_on()
        self.standings, self.promoted = {}, set()

    def add_year(self, first_id, children, competitions, last_day):
        people = Player.objects.filter(public_id__range=(f"{first_id:07}", f"{first_id + children - 1:07}"))
        people = list(people.order_by("public_id").values_list("pk", "public_id", "name", "unit__name", "unit"))
        for number in range(competitions):
            day = last_day - timedelta((competitions - number) * 360 // competitions)
            field = self.random.sample(people[1:], SECTIONS * FIELD)
            field[-1] = field[-1] if number else people[0]
            self._competition(f"{day.year}年第{number + 1}站", day, field, number % GRADE_EVENT_EVERY == 0)

    def finish(self):
        standings = ((key, POOL, *each) for key, each in self.standings.items())
        write_rows(Rating, ("player_id", "pool", "rating", "peak"), standings)
        grades = dict(Award.objects.order_by("title__level").values_list("player", "title"))
        missing = self.standings.keys() - set(Profile.objects.values_list("pk", flat=True))
        profiles = ((key, Profile.Source.REGISTER.value, grades.get(key)) for key in missing)
        write_rows(Profile, ("player_id", "source", "grade_id"), profiles)

    def _competition(self, name, day, field, awards_grades):
        at = datetime.combine(day, time(18), timezone.get_default_timezone())
        competition = Competition.objects.create(name=name, organiser=self.organiser, entries_close_at=at)
        for number in range(SECTIONS):
            event = Event.objects.create(
                code=f"H{competition.pk}-{number}",
                name=f"{name} 第{number + 1}组",
                first_day=day,
                last_day=day,
                system="swiss",
                minutes=20,
                rounds=ROUNDS,
                track=Track.OPEN,
                grades_up_to=self.titles["grade-1"] if awards_grades else None,
                applicant=self.organiser,
                sanction="granted",
                was_granted=True,
            )
            section = Section.objects.create(
                competition=competition, event=event, name=f"第{number + 1}组", highest=self.titles["grandmaster"]
            )
            self._section(section, dict(enumerate(field[number::SECTIONS], 1)), at)

    def _section(self, section, people, at):
        event = section.event
        entries = ((person[0], "", False, True, "", "", "", False) for person in people.values())
        write_rows(Entry, ENTRY, entries, competition_id=section.competition_id, section_id=section.pk)
        rows = [{"no": no, "id": p[1], "name": p[2], "unit": p[3], "cells": CELLS[no]} for no, p in people.items()]
        report = Report.objects.create(
            event=event,
            number=1,
            state="approved",
            content={"rows": rows, "rounds": ROUNDS},
            result=self._rate(event, people),
            sent_at=at,
            reviewed_at=at,
        )
        entrants = ((no, person[0], person[4], no, False, ROUNDS, True, "") for no, person in people.items())
        write_rows(Entrant, ENTRANT, entrants, report_id=report.pk)
        if event.grades_up_to:
            new = {people[no][0] for no in range(1, PROMOTED + 1)} - self.promoted
            self.promoted |= new
            facts = {"title": self.titles["grade-12"], "awarded_on": event.last_day, "basis": Award.Basis.PROMOTION}
            Award.objects.bulk_create(Award(player_id=key, **facts) for key in new)
        facts = {"arguments": {"event": event.name}, "link": event.desk_url, "created_at": at}
        Notice.objects.bulk_create(
            Notice(user=user, message="The report of %(event)s is approved.", **facts) for user in self.staff
        )
        log = [("Entered a section", "clubs.entry", f"{event} · {person[2]}", "{}") for person in people.values()]
        log += [
            ("Entered a result", "rounds.board", f"{event} · {game[0]}", '{"outcome": ["", "="]}') for game in GAMES
        ]
        log.append(("Approved a report", "tournaments.report", str(report), "{}"))
        stored_at = connection.ops.adapt_datetimefield_value(at)
        write_rows(
            AuditEntry, AUDIT, ((stored_at, *each, "") for each in log), actor_id=self.organiser.pk, subject_id=0
        )

    def _rate(self, event, people):
        games = tuple((people[red][0], people[black][0], score, round, True) for round, red, black, score in GAMES)
        played = EventResult(event.code, event.first_day, event.last_day, System.SWISS, games, frozenset())
        result = record_result(played, event.name, 1, pool=POOL)
        order = rules.order_of(event.last_day, event.first_day, event.code)
        PoolEvent.objects.create(result=result, code=event.code, order=order, rulebook=self.rulebook, is_public=True)
        before = {key: self.standings.get(key, rules.PoolStanding(1200, 1200)) for key, *_rest in people.values()}
        outcomes = rules.rate_event(games, before, self.rulebook.rules)
        steps = ((key, POOL, order, key not in self.standings, *each) for key, each in outcomes.items())
        columns = ("player_id", "pool", "order", "is_first", *rules.PoolOutcome._fields)
        write_rows(Step, columns, steps, event_id=result.pk)
        self.standings |= {key: rules.PoolStanding(each.after, each.peak) for key, each in outcomes.items()}
        return result

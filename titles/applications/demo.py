"""The demo has title events, and applications in each state."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from random import Random

from django.utils import timezone

from federation.accounts.services import accounts, claims
from federation.core.models import User
from federation.core.periods import Period
from federation.demo import HOST_UNIT, PLAYER_LOGIN, demo_steps
from federation.register.models import Award, Player
from federation.register.services import titles
from federation.site.permissions import operator
from ratings.national.engine.records import System
from ratings.national.queries import ratings_in_force
from titles.applications.models import Application
from titles.applications.progress import progress_towards_titles
from titles.applications.services import applications, decisions, reminders
from titles.certificates import services as certificates
from titles.norms.entry_list import read_entries
from titles.norms.queries import covered_titles, norm_titles, standing_norms
from titles.norms.services import announcements
from tournaments.crosstable.draft import Draft
from tournaments.events.models import Event
from tournaments.reports.assessment.checks import assess
from tournaments.reports.demo.circuit import Circuit
from tournaments.reports.demo.play import invent
from tournaments.reports.services import approval, workflow
from tournaments.reports.signals import demo_seasons

State = Application.State
FAVOURITES, FIELD, FROM_ONE_UNIT = 8, 16, 5
FORM = 330  # how far the favourites play above the others
SEEDS = {2: 24, 1: 28}  # by periods ago; with these, every favourite makes a norm


def _field(circuit: Circuit, day: date) -> list[Player]:
    """It returns Rated men: first the favourites, who are not yet masters, then masters. The host unit's players
    lead."""
    men = [player for player in circuit.players if not player.is_woman]
    rated = ratings_in_force(day, (player.pk for player in men))
    covered = covered_titles(date.min, list(rated))
    men.sort(key=lambda player: (player.unit.name != HOST_UNIT, -circuit.strengths[player.pk]))
    untitled = [p for p in men if p.pk in rated and not covered[p.pk] and int(p.public_id) % 9]
    masters = [p for p in reversed(men) if p.pk in rated and covered[p.pk] == {"master", "woman-master"}]
    field: list[Player] = []
    for candidates, size in ((untitled, FAVOURITES), (masters, FIELD)):
        for player in candidates:
            if len(field) < size and Counter(p.unit_id for p in field)[player.unit_id] < FROM_ONE_UNIT:
                field.append(player)
    return field


def _games(event: Event, field: Sequence[Player], seed: int, favourites: int = FAVOURITES) -> Draft:
    """It returns the results depend on the seed alone, so the same players make norms whatever today's date is."""
    form = {player.pk: FORM * (index < favourites) for index, player in enumerate(field)}
    return invent(System(event.system), field, form, event.rounds or 0, Random(seed))


def _hold(circuit: Circuit, event: Event, draft: Draft) -> None:
    report = circuit.fill(event, draft)
    workflow.sign(operator(), report, report.edits)
    workflow.send(operator(), report, report.edits)
    approval.approve(operator(), report, assess(report).checksum)


def _master_event(circuit: Circuit, name: str, last_day: date, announced_on: date | None) -> Event:
    return circuit.sanction(
        name, last_day, System.ROUND_ROBIN, rounds=FIELD - 1, title_level="master", announced_on=announced_on
    )


@demo_seasons.register()
def add_season(circuit: Circuit, period: Period) -> None:
    periods_ago = Period.holding(timezone.localdate()).index - period.index
    last_day = period.first_day + timedelta(days=140)
    if periods_ago in SEEDS:
        event = _master_event(
            circuit, f"象棋大师称号赛（第{3 - periods_ago}站）", last_day, last_day - timedelta(days=20)
        )
        _hold(circuit, event, _games(event, _field(circuit, event.first_day), seed=SEEDS[periods_ago]))
    if periods_ago == 1:
        details = {"championship": "individual", "group": "A", "division": "men", "final_stage": True}
        event = circuit.sanction(
            "全国象棋个人锦标赛（男子甲组）", last_day + timedelta(days=20), System.SWISS, rounds=7, **details
        )
        covered = covered_titles(date.min, [player.pk for player in circuit.players])
        field = circuit.field(
            16, event.first_day, lambda p: covered[p.pk] == {"master", "woman-master"} and not p.is_woman
        )
        _hold(circuit, event, _games(event, field, seed=3, favourites=1))
    if periods_ago == 3:
        covered = covered_titles(last_day, [player.pk for player in circuit.players])
        champion = next(player for player in circuit.players if player.is_woman and not covered[player.pk])
        title, reason = norm_titles()["woman-master"], "全国象棋少年锦标赛女子甲组冠军"
        titles.award_title(operator(), champion, title, last_day, Award.Basis.PLACING, reason)


@demo_steps.register(order=20)
def load() -> None:
    circuit, today = Circuit(seed=4), timezone.localdate()
    _applications(circuit)
    field = _field(circuit, today)
    coming = _master_event(circuit, "钟山象棋大师称号赛", today + timedelta(days=18), None)
    entries = read_entries("\n".join(player.public_id for player in field), coming.first_day)
    announcements.announce(circuit.users["arbiter"], coming, entries)
    running = _master_event(circuit, "秦淮象棋大师称号赛", today + timedelta(days=1), today - timedelta(days=20))
    draft = _games(running, field, seed=5, favourites=4)
    circuit.fill(running, replace(draft, rows=tuple(replace(r, cells=r.cells[:-3], rank=None) for r in draft.rows)))
    reminders.send_reminders()


def _applications(circuit: Circuit) -> None:
    unit, officer = circuit.users["unit"], circuit.users["title"]
    ready = [road for road in progress_towards_titles(standing_norms()) if road.is_complete]
    own, *others = sorted(ready, key=lambda road: road.player.unit.name != HOST_UNIT)
    account = User(username=PLAYER_LOGIN, name=own.player.name, password=unit.password)
    accounts.add_account(account)
    claims.link(unit, account, own.player, "省队棋手，领队顾清和可以证明。")
    outcomes = (
        (State.DRAFT, ""),
        (State.RETURNED, "请补充单位盖章的申请表。"),
        (State.SUBMITTED, ""),
        (State.APPROVED, ""),
        (State.ON_NOTICE, ""),
        (State.REFUSED, "单位未能确认该棋手的注册关系。"),
        (State.WITHDRAWN, ""),
    )
    for road, (state, reason) in zip(others, outcomes, strict=False):
        applicant = unit if road.player.unit_id in unit.unit_ids else operator()
        application = applications.save_draft(applicant, Application(player=road.player, title=road.title), road.valid)
        if state != State.DRAFT:
            applications.submit(applicant, application)
        if state == State.WITHDRAWN:
            applications.withdraw(applicant, application)
        elif state in decisions.DECISIONS:
            decisions.decide(officer, application, state, reason)
        if application.award:
            certificates.issue(officer, application.award)

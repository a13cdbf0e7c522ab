"""The demo has four years of events and lists, and work waiting on each desk."""

from dataclasses import replace
from datetime import date, timedelta

from django.utils import timezone

from federation.core.periods import Period
from federation.demo import UNITS, demo_steps, opening_period
from federation.register.models import Player
from federation.site.permissions import operator
from ratings.national.closing.services import closing, publishing
from ratings.national.engine.records import System
from tournaments.reports.demo.circuit import Circuit
from tournaments.reports.services import workflow
from tournaments.reports.signals import demo_seasons

CUPS = ("楚河杯", "汉界杯", "橘中秘杯", "梅花谱杯", "九宫杯", "当头炮杯", "屏风马杯", "仙人指路杯", "飞相杯")


@demo_steps.register(order=10)
def load() -> None:
    circuit, today = Circuit(seed=2), timezone.localdate()
    period = opening_period().next
    while period.last_day < today:
        for add_events in (_season, *demo_seasons.all()):
            add_events(circuit, period)
        revisions = closing.close_period(operator(), period)
        if period.takes_effect <= today:
            publishing.sign_off(circuit.users["rating"], period, publishing.checksum(revisions))
        period = period.next
    _waiting_work(circuit, today)


def _season(circuit: Circuit, period: Period) -> None:
    cup, host = CUPS[period.index % len(CUPS)], circuit.random.choice(UNITS.split())
    days = [period.first_day + timedelta(days=offset) for offset in (40, 65, 90, 115)]
    open_event = circuit.sanction(f"“{cup}”全国象棋公开赛", days[0], System.SWISS, host, rounds=9)
    circuit.hold(open_event, circuit.field(64, open_event.first_day, lambda player: True, most_unrated=6))
    women = circuit.sanction(f"“{cup}”女子象棋精英赛", days[1], System.SWISS, host, rounds=7)
    circuit.hold(women, circuit.field(26, women.first_day, lambda player: player.is_woman, most_unrated=2))

    def is_strong(player: Player) -> bool:
        return circuit.strengths[player.pk] > 2480

    if period.index % 2:
        circuit.hold(circuit.sanction("象棋省市对抗赛", days[2], System.TEAM, rounds=7), circuit.teams(8))
        masters = circuit.sanction("象棋名手邀请赛", days[3], System.ROUND_ROBIN, rounds=11)
        circuit.hold(masters, circuit.field(12, masters.first_day, is_strong))
    else:
        knockout = circuit.sanction("象棋棋王淘汰赛", days[3], System.KNOCKOUT, rounds=4)
        circuit.hold(knockout, circuit.field(16, knockout.first_day, is_strong))


def _waiting_work(circuit: Circuit, today: date) -> None:
    arbiter, unit = circuit.users["arbiter"], circuit.users["unit"]
    for name, days_ago in (
        ("太湖象棋公开赛", 19),
        ("金陵象棋公开赛", 11),
        ("姑苏象棋公开赛", 6),
        ("运河象棋公开赛", 1),
    ):
        event = circuit.sanction(name, today - timedelta(days=days_ago), System.SWISS, rounds=7)
        draft = circuit.invent(event, circuit.field(20, event.first_day, lambda player: True, most_unrated=2))
        if days_ago == 1:
            # Its last round is still to be typed.
            circuit.fill(
                event, replace(draft, rows=tuple(replace(r, cells=r.cells[:-1], rank=None) for r in draft.rows))
            )
            continue
        report = circuit.fill(event, draft)
        workflow.sign(arbiter, report, report.edits)
        if days_ago > 6:
            workflow.send(unit, report, report.edits)
    circuit.sanction("青奥象棋邀请赛", today + timedelta(days=25), System.ROUND_ROBIN, rounds=11)
    circuit.apply("长三角象棋快棋赛", today + timedelta(days=60), System.SWISS, rounds=9, rapid=True, rapid_rated=True)

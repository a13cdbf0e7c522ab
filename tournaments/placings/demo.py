"""The demo has levels for its events, a public ranking with two lists, and a province's circuit from old ranks."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from django.utils import timezone

from federation.demo import HOST_UNIT, demo_steps
from federation.imports.running import import_file
from federation.register.models import Player
from federation.site.permissions import operator
from ratings.rankings.models import Ranking
from ratings.rankings.queries import rankings
from ratings.rankings.services import editions, tables
from tournaments.events.queries import public_events
from tournaments.placings.importers import RanksImporter
from tournaments.placings.services import levels

LEVELS = {"全国象棋公开赛": "A", "女子象棋精英赛": "B", "淘汰赛": "B", "邀请赛": "C", "对抗赛": "C", "公开赛": "D"}
CIRCUIT: dict[str, tuple[int, ...]] = {"省": (100, 70, 50, 30, 15, 5)}


@demo_steps.register(order=98)
def load() -> None:
    actor, today = operator(), timezone.localdate()
    for event in public_events().filter(last_day__gte=today - timedelta(610)):
        if level := next((level for words, level in LEVELS.items() if event.name.endswith(words)), None):
            levels.set_level(actor, event, level)
    national = Ranking.objects.get(code="open")
    tables.set_public(actor, national, True, seen=1)
    for day in (today - timedelta(240), today - timedelta(120)):
        seen = editions.seen_as(editions.worked_out(national, day))
        editions.publish(actor, national, day, "如有异议，请于七日内向协会竞赛部提出。", seen)

    circuit = Ranking(code="jiangsu", name_zh=f"{HOST_UNIT}巡回赛排名")
    tables.save_ranking(actor, circuit)
    rules = replace(rankings.table_on(circuit, today).rules, points=CIRCUIT, best=2)
    tables.set_public(actor, circuit, True, tables.add_table(actor, circuit, rules, None, None, "巡回赛规程").number)
    field = list(Player.objects.filter(unit__name=HOST_UNIT, merged_into=None).order_by("pk")[:20])
    lines, random = ["event,date,level,rank,id,name"], Random(3)
    for city, days_ago in (("南京", 400), ("苏州", 250), ("徐州", 130), ("扬州", 20)):
        for rank, player in enumerate(random.sample(field, len(field)), 1):
            lines.append(f"巡回赛{city}站,{today - timedelta(days_ago)},省,{rank},{player.public_id},{player.name}")
    import_file(RanksImporter(actor), "\n".join(lines).encode())

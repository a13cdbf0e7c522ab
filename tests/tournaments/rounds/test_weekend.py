"""A whole weekend, through the pages' own requests. WEEKEND_CHILDREN=300 runs it at full size."""

import os
from collections import Counter
from datetime import date
from pathlib import Path
from random import Random

import pytest
from django.utils import timezone

from federation.demo import GIVEN, SURNAMES
from federation.jobs import services as jobs
from federation.register.models import Arbiter, Player
from federation.site.permissions import RoleKind
from ratings.pools.models import Rating
from tests.club import title
from tests.forms import form_on, forms_on
from tests.hall import coach_of, new_club
from tests.importing import import_through
from tests.world import load
from tournaments.competitions.models import Competition
from tournaments.crosstable.games import sides_of
from tournaments.events.models import Report
from tournaments.printouts.catalogue import ONLY_PDF, TABLES

CHILDREN = int(os.environ.get("WEEKEND_CHILDREN", 16))
AGES, ROUNDS = ((8, 10, 12, 14), 7) if CHILDREN > 100 else ((8,), 3)


@pytest.mark.slow
def test_one_organiser_and_four_arbiters_run_a_weekend(club, client, client_of, settings, tmp_path):
    settings.LANGUAGE_CODE = "zh-hans"
    world, random, today = club.world, Random(3), timezone.localdate()
    load("arbiters", "id,name,grade,valid_until\nA4,乔知秋,third,2099-12-31")
    staff = (world.chief, world.deputy, world.other_arbiter, world.user("fourth", RoleKind.ARBITER, arbiter="A4"))
    organiser, arbiters = client_of(club.organiser), [client_of(each) for each in staff]

    groups = [(age, sex) for age in AGES for sex in "MF"]
    typed = {f"arbiter_{n}": arbiter.pk for n, arbiter in enumerate(Arbiter.objects.all())}
    for n, (age, sex) in enumerate(groups):
        born = {"born_from": date(today.year - age, 1, 1), "born_until": date(today.year - age + 1, 12, 31)}
        own = {"name": f"U{age}{'男' if sex == 'M' else '女'}子组", "sex": sex, **born}
        own |= {"system": "swiss", "minutes": 20, "rounds": ROUNDS, "highest": title("grandmaster").pk}
        typed |= {f"form-{n}-{name}": value for name, value in own.items()}
    typed |= {"first_day": today, "last_day": today, "entries_close_at": f"{today}T23:59"}
    typed["form-TOTAL_FORMS"] = len(groups)
    typed |= {"place": "南京", "host": club.world.host.pk, "regulations": "一、积分编排制。\n二、各组录取前八名。"}
    form_on(organiser, "/desk/competitions/new/").post(name="江苏省少儿象棋锦标赛", **typed)
    competition = Competition.objects.get()

    names = random.sample([f"{a}{b}{c}" for a in SURNAMES for b in "子小乐嘉" for c in GIVEN["M"]], CHILDREN)
    lines = [
        f"{name} {groups[n % len(groups)][1]} {today.year - groups[n % len(groups)][0]}-05-01"
        for n, name in enumerate(names)
    ]
    for number, name in enumerate(("金陵棋社", "玄武实验小学", "姑苏棋院", "太湖少年宫", "彭城棋校")):
        coach = client_of(coach_of(world, new_club(world, name), f"coach{number}"))
        import_through(coach, f"{competition.desk_url}squad/", text="\n".join(lines[number::5]))
    assert competition.entries.count() == CHILDREN

    sections = [f"/desk/open/sections/{section.pk}/" for section in competition.sections.all()]
    everyone = ",".join(map(str, competition.entries.values_list("pk", flat=True)))
    arbiters[1].post(f"/desk/competitions/{competition.pk}/check-in/", {"present": everyone})
    for section in sections:
        organiser.post(f"{section}rounds/", {"draw": "", "order": "lot", "checked_in_only": "on"})
    for round in range(1, ROUNDS + 1):
        for number, section in enumerate(sections):
            arbiter, page = arbiters[number % 4], f"{section}rounds/{round}/"
            form_on(arbiter, f"{section}rounds/").post(pair=round)
            form_on(arbiter, f"{section}rounds/").post(publish="")
            for board in (form for form in forms_on(arbiter, page) if form.node.css(".taps")):
                tap = board.values() | {"tap": f"outcome||{random.choice(['1-0', '1-0', '=', '0-1', '0-1'])}"}
                assert "refusal" not in random.choice(arbiters).post(f"{page}?json", tap).json()
        assert f"第{round}轮" in client.get(f"/competitions/{competition.pk}/?q={names[0]}").text

    before = Player.objects.count()
    form_on(organiser, f"{competition.desk_url}reports/").post(step="sign")
    for job in jobs.due():
        jobs.run(job)
    form_on(client_of(club.officer), f"{competition.desk_url}reports/").post(step="approve")
    for job in jobs.due():
        jobs.run(job)
    reports = Report.objects.filter(state="approved")
    assert (len(reports), Player.objects.count() - before, Rating.objects.count()) == (len(groups), CHILDREN, CHILDREN)
    for row in (row for report in reports for row in report.draft.rows):
        met = Counter(side.opponent for _round, side in sides_of(row))
        assert met.total() == len(met) == ROUNDS
    for kind in (*TABLES, *ONLY_PDF):
        pdf = organiser.get(f"{competition.desk_url}print/{kind}.pdf").getvalue()
        assert pdf.startswith(b"%PDF")
        Path(tmp_path, f"{kind}.pdf").write_bytes(pdf)

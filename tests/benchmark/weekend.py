"""A children's weekend on plain `dengji serve` with SQLite: its last round live, and then its papers."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from federation.core.models import User
from federation.register.models import Player, Title
from federation.site.permissions import RoleKind
from tests.benchmark import servers
from tests.benchmark.load import FORM, Traffic, fetch, logged_in, time_of
from tests.benchmark.report import row, say, seconds_row, timed
from tests.benchmark.site import wait_for
from tests.hall import Hall
from titles.grades.models import CertificateBatch, PromotionTable
from titles.grades.services import decisions, printing, proposals
from tournaments.competitions.models import Competition, Section, end_of_day
from tournaments.competitions.services import competitions, entries
from tournaments.events.queries import latest_report
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, workflow

GROUPS, ROUNDS, CHILDREN, PARENTS, ASKS_EVERY = 8, 7, 300, 1000, 10
TAP_EVERY = 2  # seconds, for each arbiter


def demo(folder):
    say("Starting the demo")
    began = time.perf_counter()
    with servers.serve("--demo", DENGJI_HOME=str(folder / "demo")) as (port, _memory):
        time_of(port, "/")
        seconds = time.perf_counter() - began
    seconds_row("`serve --demo` on an empty folder, until the first page", seconds, 10)


def run(site, share):
    """`share` shrinks the crowd, the field and the rounds."""
    say("Playing a weekend")
    children, rounds = (CHILDREN, ROUNDS) if share == 1 else (GROUPS * 8, 5)
    organiser = User.objects.create(username="organiser", name="许砚秋")
    organiser.roles.create(kind=RoleKind.ORGANISER)
    competition, halls = _played_up_to_the_last_round(site, organiser, children, rounds)
    with servers.serve() as (port, _memory):
        _live_round(port, halls, logged_in(organiser), round(PARENTS * share), TAP_EVERY * share)
        _approve(site, organiser, halls)
        book = reverse("printout", args=[competition.pk, "book", "pdf"])
        seconds_row(f"a results book of {GROUPS} groups", time_of(port, book, None, logged_in(organiser)), 30)
        site.officer.roles.create(kind=RoleKind.TITLE_OFFICER)
        address, officer = reverse("print_certificates", args=[halls[0].section.event_id]), logged_in(site.officer)
        with timed() as clock:
            time_of(port, address, "order=group", officer | FORM, status=302)
            wait_for(printing.job_of(CertificateBatch.objects.get()))
        assert CertificateBatch.objects.get().pages == children
        seconds_row(f"{children} certificates", clock.seconds, 30)


@transaction.atomic
def _played_up_to_the_last_round(site, organiser, children, rounds):
    rng, today = random.Random(5), timezone.localdate()
    sections = [Section(name=f"第{n + 1}组", highest=Title.objects.get(code="grandmaster")) for n in range(GROUPS)]
    competition = Competition(name="少儿等级赛", entries_close_at=end_of_day(today))
    details = {"first_day": today, "last_day": today, "system": "swiss", "minutes": 20, "rounds": rounds}
    competitions.save_competition(organiser, competition, sections, details)
    proposals.set_ceiling(site.operator, sections[0].event, Title.objects.get(code="grade-1"))
    for number, child in enumerate(Player.objects.filter(awards=None)[:children]):
        entries.enter(organiser, sections[number % GROUPS], child)
    halls = [Hall(organiser, section).draw() for section in sections]
    for hall in halls:
        for _round in range(rounds - 1):
            hall.play_round(lambda _board: rng.choice(["1-0", "=", "0-1"]))
        hall.publish()
    return competition, halls


def _live_round(port, halls, arbiter, parents, pause):
    """The parents ask on time, however slow the answers are, and a delay counts from when one was due."""
    sheets = [hall.sheet for hall in halls]
    cards = [reverse("live_card", args=[sheet.play.pk, no]) for sheet in sheets for no in sheet.starters]
    found, delays, statuses = Traffic(), [], []
    time_of(port, cards[0])

    def ask(card, due):
        statuses.append(fetch(port, card)[0])
        found.times.append(time.perf_counter() - due)

    def enter_results(sheet):
        public, number = sheet.play.get_absolute_url(), len(sheet.rounds)
        address = f"{reverse('boards', args=[sheet.play.pk, number])}?json"
        for board in (each for each in sheet.boards[number] if not each.outcome):
            time.sleep(pause * random.uniform(0.5, 1.5))
            shown, began = fetch(port, public)[1].count(b"2 : 0"), time.perf_counter()
            tap = urlencode({"board": board.pk, "tap": "outcome||1-0"})
            statuses.append(fetch(port, address, tap, arbiter | FORM)[0])
            while fetch(port, public)[1].count(b"2 : 0") == shown and time.perf_counter() - began < 30:
                time.sleep(0.1)
            delays.append(time.perf_counter() - began)

    arbiters = [threading.Thread(target=enter_results, args=[sheet]) for sheet in sheets]
    for thread in arbiters:
        thread.start()
    with ThreadPoolExecutor(64) as phones:
        due, asked = time.perf_counter(), 0
        while any(thread.is_alive() for thread in arbiters):
            due, asked = due + ASKS_EVERY / parents, asked + 1
            time.sleep(max(due - time.perf_counter(), 0))
            if asked - len(found.times) - found.errors > parents:
                found.errors += 1  # this phone's last request is still unanswered
            else:
                phones.submit(ask, cards[asked * 7 % len(cards)], due)
    found.errors += sum(status != 200 for status in statuses)
    figure = f"95% under {found.p95:.0f} ms; {found.errors} errors in {len(found.times):,}"
    figure += f"; public within {max(delays):.1f} s"
    met = not found.errors and found.p95 < 200 and max(delays) < 2
    row(f"a live round: {parents:,} parents, {len(halls)} arbiters", figure, "200 ms; no errors; 2 s", met)


@transaction.atomic
def _approve(site, organiser, halls):
    """Under a table by which everyone earns a grade, so that each child gets a certificate."""
    table = PromotionTable.objects.first()
    table.pk, table.data["steps"] = None, [{"held": "", "earns": "grade-12", "percent": "0"}]
    table.save()
    events = [hall.section.event for hall in halls]
    for event in events:
        report = latest_report(event)
        workflow.sign(organiser, report, report.edits)
        report.refresh_from_db()
        approval.approve(site.operator, report, assess(report).checksum)
    decisions.award_all(site.operator, events)

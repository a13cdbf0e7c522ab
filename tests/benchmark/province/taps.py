"""How long an arbiter's tap waits while staff do their heaviest work."""

import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle

from django.conf import settings
from django.urls import reverse

from federation.register.models import Player
from tests.benchmark.province.browser import Browser
from tests.benchmark.province.serving import serve, wait_for_jobs
from tests.benchmark.province.targets import seconds_row
from tests.benchmark.report import timed
from tests.forms import form_on
from tests.hall import Hall
from titles.grades.models import Promotion
from tournaments.corrections.models import Correction
from tournaments.events.models import Report

TAP_EVERY, PROBE_EVERY = 0.2, 0.01


class Arbiter:
    def __init__(self, province, port):
        sheet = Hall(province.organiser, province.live.sections.first()).sheet
        self.browser, self.url = Browser(port, province.organiser), reverse("boards", args=[sheet.play.pk, 3])
        self.board, self.outcome, self.outcomes = sheet.boards[3][0].pk, "", cycle(["1-0", "0-1"])
        self.tap()

    def tap(self):
        was, self.outcome = self.outcome, next(self.outcomes)
        return self.browser.tap(self.url, self.board, was, self.outcome)

    def _slowest_tap(self, stop):
        slowest = self.tap()
        while not stop.wait(TAP_EVERY):
            slowest = max(slowest, self.tap())
        return slowest

    @contextmanager
    def tapping(self, what, limit=1):
        """The work lasts until its jobs have ended."""
        stop = threading.Event()
        with ThreadPoolExecutor() as threads, timed() as clock:
            tap, lock = threads.submit(self._slowest_tap, stop), threads.submit(_longest_lock, stop)
            try:
                yield
                wait_for_jobs()
            finally:
                stop.set()
        remark = f"; locked for {lock.result():.2f} s at a stretch, in {clock.seconds:.1f} s of work"
        seconds_row(f"the slowest tap during {what}", tap.result(), limit, remark)


def _longest_lock(stop):
    longest, free_at = 0, time.perf_counter()
    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"], timeout=0)) as database:
        while not stop.wait(PROBE_EVERY):
            try:
                database.executescript("BEGIN IMMEDIATE; ROLLBACK")
                free_at = time.perf_counter()
            except sqlite3.OperationalError:
                longest = max(longest, time.perf_counter() - free_at)
    return longest


def _import(browser, url, lines):
    page = form_on(browser, url).post(text="\n".join(map("\t".join, lines)))
    for _step in ("columns", "preview"):
        page = form_on(browser, page.path).post()


def _follow(browser, page):
    """A page with a progress bar asks again each second."""
    while page.css("main progress"):
        time.sleep(1)
        page = browser.get(page.path)


def squad(province, port, arbiter, age):
    """Half of its lines are newcomers."""
    size, browser = province.size.squad, Browser(port, province.organiser)
    known = [(each.public_id, each.name, "", "", each.unit.name) for each in province.children(size // 2)]
    people = [*known, *(("", *province.newcomer()) for _line in range(size // 2))]
    lines = [("编号", "姓名", "性别", "出生日期", "单位", "组别", "指导老师", "服装尺码")]
    lines += [(*each, f"第{number % 7 + 1}组", "沈老师", "M") for number, each in enumerate(people)]
    with arbiter.tapping(f"a squad of {size}, {age}"):
        _import(browser, reverse("squad", args=[province.coming.pk]), lines)
    assert province.coming.entries.count() > 0.9 * size


def approvals(province, port, arbiter, age):
    """The grades that they propose are then awarded, and a correction is previewed."""
    size, browser = province.size, Browser(port, province.officer)
    events = [section.event_id for section in province.played.sections.all()]
    with arbiter.tapping(f"the approval of {size.sections} sections, {age}"):
        url = reverse("competition_reports", args=[province.played.pk])
        _follow(browser, form_on(browser, url).post(step="approve"))
    assert Report.objects.filter(event__in=events, state="approved").count() == size.sections
    with arbiter.tapping(f"{size.awards} awards, {age}"):
        _follow(browser, form_on(browser, reverse("promotions", args=[events[0]])).post(award=""))
    assert Promotion.objects.filter(event__in=events, state="awarded").count() == size.awards
    kept = province.children(1)[0]
    twin = Player.objects.filter(sex=kept.sex, public_id__startswith="DJ").last()
    with arbiter.tapping(f"the previews of a voiding and of a merge, {age}"):
        form_on(browser, f"/desk/corrections/events/{events[0]}/void/").post(reason="成绩有误")
        form_on(browser, f"/desk/corrections/players/{kept.pk}/merge/{twin.pk}/").post(kept=kept.pk, reason="同一人")
    assert Correction.objects.filter(state=Correction.State.READY).count() == 2


def register_import(province, port, arbiter, age):
    size, browser, before = province.size.imported, Browser(port, province.admin), Player.objects.count()
    lines = [("编号", "姓名", "性别", "出生日期", "单位"), *((f"N{n}", *province.newcomer()) for n in range(size))]
    with arbiter.tapping(f"an import of {size} players, {age}"):
        _import(browser, "/desk/register/players/import/", lines)
    assert Player.objects.count() == before + size


def erasure(province, port, arbiter, age):
    browser, child = Browser(port, province.admin), province.played.entries.exclude(player=None).first().player
    with arbiter.tapping(f"an erasure, {age}", limit=3):
        form_on(browser, f"/desk/data/players/{child.pk}/erase/").post(reason="家长要求", typed_id=child.public_id)
    child.refresh_from_db()
    assert child.is_erased


WORK = {"squad": squad, "approvals": approvals, "import": register_import, "erasure": erasure}


def run(province, names, age):
    with serve() as port:
        arbiter = Arbiter(province, port)
        for name in names:
            WORK[name](province, port, arbiter, age)

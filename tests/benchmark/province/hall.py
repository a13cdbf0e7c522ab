"""Parents follow their children's cards, while the arbiters finish a round and the next is published."""

import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import transaction
from django.urls import reverse

from federation.accounts.models import Claim
from federation.core.models import User
from federation.operations.hosting.server import raise_open_file_limit
from tests.benchmark.province.browser import Browser
from tests.benchmark.province.serving import serve
from tests.benchmark.province.targets import Targets, p95
from tests.forms import form_on
from tests.hall import Hall

POLL_EVERY, TAP_EVERY, WATCH_EVERY = 10, 3, 0.1


class Phone:
    def __init__(self, port, user=None):
        self.browser, self.is_asking = Browser(port, user), threading.Lock()

    def open(self, entry):
        self._take(self.browser.get(reverse("entry_card", args=[entry])))

    def _take(self, answer):
        (part,) = answer.css("#live")
        self.url, self.headers = part.attributes["hx-get"], json.loads(part.attributes["hx-headers"])

    def poll(self):
        """It asks as the page tells it to, and gives the status."""
        with self.is_asking:
            answer = self.browser.send(self.url, None, self.headers | {"HX-Request": "true"})
            if answer.status_code == 200:
                self._take(answer)
        return answer.status_code


@transaction.atomic
def _parents(entries, count):
    """Every second phone has an account."""
    users = User.objects.bulk_create(User(username=f"parent-{number}", name="家长") for number in range(count // 2))
    Claim.objects.bulk_create(
        Claim(user=user, player_id=entry.player_id, state=Claim.State.CONFIRMED)
        for user, entry in zip(users, entries, strict=False)
    )
    return [*users, *[None] * (count - len(users))]


def _enter_results(browser, watcher, sheet, pace):
    """It gives the taps' times, and how long each result took to reach its player's card."""
    url, taps, delays = reverse("boards", args=[sheet.play.pk, 3]), [], []
    for board in sheet.boards[3]:
        watcher.open(board.red.entry_id)
        time.sleep(TAP_EVERY * pace * random.uniform(0.5, 1.5))
        began = time.perf_counter()
        taps.append(browser.tap(url, board.pk, "", "1-0"))
        while watcher.poll() != 200 and time.perf_counter() - began < 30:
            time.sleep(WATCH_EVERY)
        delays.append(time.perf_counter() - began)
    return taps, delays


def _poll_until(is_over, phones, every):
    """Polls come on time, however slow the answers are, and each is timed from when it was due."""

    def poll(phone, due):
        with suppress(OSError):
            return phone.poll(), time.perf_counter() - due
        return 0, time.perf_counter() - due

    polls, due = [], time.perf_counter()
    with ThreadPoolExecutor(len(phones)) as threads:
        while not is_over():
            due += every / len(phones)
            time.sleep(max(due - time.perf_counter(), 0))
            polls.append(threads.submit(poll, phones[len(polls) % len(phones)], due))
    return [each.result() for each in polls]


def run(province):
    size, organiser, entries = province.size, province.organiser, list(province.live.entries.all())
    sheets = [Hall(organiser, section).sheet for section in province.live.sections.all()]
    raise_open_file_limit(4 * size.phones + 1000)
    with serve() as port, ThreadPoolExecutor(size.arbiters + 1) as threads:
        phones = [Phone(port, user) for user in _parents(entries, size.phones)]
        for number, phone in enumerate(phones):
            phone.open(entries[number % len(entries)].pk)
        random.shuffle(phones)
        chief, browsers = Browser(port, organiser), [Browser(port, organiser) for _sheet in sheets]
        arbiters = [
            threads.submit(_enter_results, browser, Phone(port), sheet, size.pace)
            for browser, sheet in zip(browsers, sheets, strict=True)
        ]

        def publish():
            entered = [each.result() for each in arbiters]
            form = form_on(chief, reverse("control_room", args=[province.live.pk]))
            form.post(publish="")
            time.sleep(2 * POLL_EVERY * size.pace)
            return entered

        played = threads.submit(publish)
        polls = _poll_until(played.done, phones, POLL_EVERY * size.pace)
    assert all(len(Hall(organiser, sheet.play.section).sheet.rounds) == 4 for sheet in sheets)
    taps, delays = ([value for each in side for value in each] for side in zip(*played.result(), strict=True))
    usual, errors = p95([*taps, *(seconds for _status, seconds in polls)]), sum(s not in (200, 304) for s, _ in polls)
    targets = Targets()
    targets.row(
        f"a hall of {size.phones:,} phones and {size.arbiters} arbiters, with a round published",
        f"95% under {1000 * usual:.0f} ms; {errors} errors in {len(polls):,}; public within {max(delays):.1f} s",
        f"{targets.scaled(200):.0f} ms; no errors; {targets.scaled(2):.1f} s",
        usual < targets.scaled(0.2) and not errors and max(delays) < targets.scaled(2),
    )

"""What arbiters, officers and playing sites do."""

import json
import random
import threading
import time
from contextlib import contextmanager
from datetime import timedelta
from itertools import count

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import DatabaseError, connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse
from django.utils import timezone

from federation.accounts.services import tokens
from federation.core.models import User
from federation.register.models import Arbiter, Player
from federation.site.permissions import RoleKind
from ratings.ladder.models import Game, Room
from ratings.ladder.services import members, rooms
from tests.benchmark import servers
from tests.benchmark.load import fetch, logged_in, measure, usual_time
from tests.benchmark.report import row, say, seconds_row, timed
from tournaments.crosstable.changes import Edit
from tournaments.events.models import Event
from tournaments.events.queries import latest_report
from tournaments.events.services import events
from tournaments.reports.assessment.checks import assess
from tournaments.reports.services import approval, drafts

LADDER_MEMBERS = 2000


def sanctioned(site, name):
    """An event of today, and its chief arbiter's account."""
    chief, _new = User.objects.get_or_create(username="chief", defaults={"name": "沈观澜"})
    chief.roles.get_or_create(kind=RoleKind.ARBITER)
    Arbiter.objects.filter(public_id="A1").update(user=chief)
    today = timezone.localdate()
    event = Event(name=name, system="swiss", first_day=today - timedelta(6), last_day=today)
    events.apply_for_event(site.operator, event, list(Arbiter.objects.all()))
    events.decide_sanction(site.operator, event, grant=True, reason="")
    return event, chief


def upload(site):
    """Without IDs, so that every row is matched by name and unit."""
    say("Uploading a report")
    file, people = site.folder / "upload.csv", site.field(1000)
    site.workload.write_report(file, people, 11, ids=False)
    event, chief = sanctioned(site, "公开赛")
    headers = logged_in(chief)
    body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile(file.name, file.read_bytes())})
    address = reverse("upload_report", args=[event.pk])
    with servers.gunicorn() as port:
        measure(port, lambda: (address, None, headers), 1)
        with timed() as clock:
            assert fetch(port, address, body, headers | {"Content-Type": MULTIPART_CONTENT})[0] == 302
            status, page = fetch(port, f"{address}{event.uploads.get().pk}/", None, headers)
    assert status == 200 and people[-1][1].encode() in page
    row(f"upload and preview, {len(people):,} players, 11 rounds", f"{clock.seconds:.2f} s", "3 s", clock.seconds < 3)


def staff_desk(site):
    with servers.gunicorn() as port:
        seconds_row("the staff desk", usual_time(port, "/desk/", None, logged_in(site.officer)), 0.3)


def open_event(site):
    say("Approving an open event")
    people = site.field(200)
    site.file_report("OPEN", site.period, people, "--pool", "open", "--minutes", 20)
    report = latest_report(Event.objects.get(code="OPEN"))
    checksum = assess(report).checksum
    with timed() as clock:
        approval.approve(site.operator, report, checksum)
    row(f"approving an open event of {len(people)}", f"{clock.seconds:.2f} s", "1 s", clock.seconds < 1)


def ladder(site):
    say("Posting ladder games")
    host = User.objects.create(username="playing-site", name="弈站")
    room = rooms.open_room(site.operator, Room(name="弈站", is_site=True, organiser=host))
    ids = [person[0] for person in site.field(LADDER_MEMBERS)]
    for player in Player.objects.filter(public_id__in=ids):
        members.choose_start(host, player, "amateur", room)
    headers = {"Authorization": f"Bearer {tokens.create_token(host, 'bench')}", "Content-Type": "application/json"}
    rng, keys = random.Random(3), count()

    def game():
        red, black = rng.sample(ids, 2)
        body = {"key": str(next(keys)), "red": red, "black": black, "result": rng.choice(["1-0", "1/2-1/2", "0-1"])}
        return f"/api/v1/ladder/sites/{room.code}/games", json.dumps(body), headers

    with servers.gunicorn() as port:
        posts = measure(port, game, site.load_seconds)
    is_whole = Game.objects.filter(state=Game.State.RATED).count() == next(keys)
    figure = f"{posts.rate:.0f} a second; {posts.errors} errors"
    row("posting ladder games", figure, "100 a second", posts.rate >= 100 and is_whole)


class Typist:
    """Saves a draft five times a second."""

    def __init__(self, site):
        self.site, self.times, self.failures = site, [], 0

    def _type(self, event, chief, stop):
        scoring = latest_report(event).draft.scoring
        for number in count():
            edit = Edit.model_validate(
                {"scoring": scoring, "changes": [{"op": "add", "values": {"name": f"棋手{number}"}}]}
            )
            began = time.perf_counter()
            try:
                drafts.edit_draft(chief, event, edit)
                self.times.append(time.perf_counter() - began)
            except DatabaseError:
                self.failures += 1
            if stop.wait(0.2):
                break
        connection.close()

    @contextmanager
    def typing(self):
        stop = threading.Event()
        thread = threading.Thread(target=self._type, args=(*sanctioned(self.site, "联赛"), stop))
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()
        assert self.times

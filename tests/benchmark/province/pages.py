"""Each page is timed as the first after a change, so that the cache hides nothing."""

from statistics import median

from federation.audit import services as audit
from federation.register.models import Player
from tests.benchmark.province.browser import Browser
from tests.benchmark.province.history import POOL, RARE_GRADE
from tests.benchmark.province.serving import serve
from tests.benchmark.province.targets import Targets, seconds_row
from tests.benchmark.workload import Workload
from tournaments.events.models import Event, Track
from tournaments.events.services import events
from tournaments.formats.reading import Options, read_report
from tournaments.reports.services import drafts

PUBLIC = {
    "the home page": "/",
    "the calendar": "/events/",
    "a rare grade's leaderboard": f"/open/ratings/{POOL}/?grade={RARE_GRADE}",
}
DESK = {
    "the inbox": "/desk/",
    "the desk's competitions": "/desk/competitions/",
    "the desk's players": "/desk/register/",
    "the desk's grades": "/desk/titles/grades/",
    "the audit log": "/desk/audit/",
    "the year's figures": "/desk/figures/",
}


def _after_a_change(province, browser, path):
    audit.record(province.admin, "Changed a player", Player.objects.first())
    return browser.get(path).seconds


def times(province):
    with serve() as port:
        return {
            name: median(_after_a_change(province, browser, path) for _try in range(5))
            for browser, pages in ((Browser(port), PUBLIC), (Browser(port, province.officer), DESK))
            for name, path in pages.items()
        }


def compare(young, old):
    targets = Targets()
    for name, seconds in old.items():
        targets.row(
            f"{name} at ten years",
            f"{1000 * seconds:.0f} ms, which is {seconds / young[name]:.1f} × {1000 * young[name]:.0f} ms",
            f"2 × one year's; {targets.scaled(500):.0f} ms",
            seconds <= 2 * young[name] and seconds < targets.scaled(0.5),
        )


def large_report(province):
    size, file, day = province.size.report, province.folder / "large.csv", province.live.entries_close_at.date()
    people = [(each.public_id, each.name, each.sex, each.unit.name, 0) for each in province.children(size)]
    Workload(0, []).write_report(file, people, 11)
    event = Event(name="万人赛", system="swiss", first_day=day, last_day=day, minutes=20, track=Track.OPEN)
    events.apply_for_event(province.organiser, event, [])
    upload = drafts.receive_upload(province.organiser, event, file.name, file.read_bytes())
    drafts.use_upload(province.organiser, upload, read_report(file.read_bytes(), Options()))
    with serve() as port:
        browser = Browser(port, province.organiser)
        seconds = median(_after_a_change(province, browser, event.desk_url) for _try in range(3))
    seconds_row(f"the desk page of a report of {size:,} players, first after a change", seconds, 2)

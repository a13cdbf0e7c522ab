from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.management.base import day
from federation.register.models import Title
from federation.register.queries.titles import is_grade, title_key, titles_by_spelling
from federation.register.queries.units import find_unit
from federation.site.permissions import operator
from ratings.pools.services.rating import replay
from tournaments.events.models import SYSTEMS, Event, Track
from tournaments.management.base import ReportCommand
from tournaments.reports.services import filing

REQUIRED = ("name", "start", "end", "system")
EVENT_OPTIONS = (
    *REQUIRED,
    "arbiter",
    "host",
    "title",
    "announced",
    "double",
    "pool",
    "minutes",
    "increment",
    "pseudonymous",
    "unrated",
    "level",
    "grades_up_to",
)


class Command(ReportCommand):
    help = "Sanctions an event and files its report, or files a new version of a report."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--code", required=True)
        parser.add_argument("--name")
        parser.add_argument("--start", type=day)
        parser.add_argument("--end", type=day)
        parser.add_argument("--system", choices=list(SYSTEMS))
        parser.add_argument("--double", action="store_true", help="a double round robin, if its games don't show it")
        parser.add_argument("--arbiter", action="append", default=[], metavar="ID", help="repeat it; the chief first")
        parser.add_argument("--host", metavar="UNIT")
        parser.add_argument("--title", choices=Event.TitleLevel.values)
        parser.add_argument("--announced", type=day, help="when the title event's category was announced")
        parser.add_argument("--pool", choices=["open"], help="rate it in the open pool of its time control")
        parser.add_argument("--minutes", type=int, help="for each side")
        parser.add_argument("--increment", type=int, metavar="SECONDS", help="added per move")
        parser.add_argument("--pseudonymous", action="store_true", help="an open event that shows aliases only")
        parser.add_argument("--grades-up-to", metavar="TITLE", help="an open event that awards grades, up to this one")
        parser.add_argument("--unrated", action="store_true", help="publish its results, and move no rating")
        parser.add_argument("--level", help="its level for the points rankings, such as A")
        parser.add_argument("--correct", metavar="REASON", help="file a new version of this event's report")
        parser.add_argument("--approve", action="store_true", help="approve it, acknowledging its warnings")

    def handle(self, file: Path, code: str, correct: str | None, approve: bool, **options: Any) -> None:
        try:
            read = self.read(file, options["encoding"], options["answer"])
            if correct is None:
                event = _new_event(code, options)
                report, findings = filing.file_event(
                    operator(), event, options["arbiter"], read, approve, options["level"]
                )
                if options["level"] and event.pseudonymous:
                    self.say(_("An event under aliases earns no ranking points: they would show who is who."))
            else:
                report, findings = filing.file_correction(
                    operator(), _filed_event(code, options), correct, read, approve
                )
        except RefusalError as refusal:
            self.print_json({"event": code, "status": "refused", "findings": self.refusal_json(refusal)})
            raise CommandError(str(refusal)) from refusal
        replay.finish()  # of the open pools, since no worker may be running
        self.print_json({"event": code, "status": report.state, "findings": self.findings_json(findings)})


def _flags(names: list[str]) -> str:
    return ", ".join(f"--{name}".replace("_", "-") for name in names)


def _new_event(code: str, options: dict[str, Any]) -> Event:
    if missing := [name for name in REQUIRED if not options[name]]:
        raise RefusalError(_("A new event needs %s.") % _flags(missing))
    if options["pool"] and not (options["minutes"] or options["increment"]):
        raise RefusalError(_("An open event needs its time control: give --minutes."))
    if options["pseudonymous"] and not options["pool"]:
        raise RefusalError(_("Only an open event can be pseudonymous."))
    host = find_unit(options["host"]) if options["host"] else None
    if options["host"] and not host:
        raise RefusalError(_("The unit %s is not in the register.") % options["host"])
    if options["pool"] and options["unrated"]:
        raise RefusalError(_("An unrated event can be neither a title event nor an open one."))
    event = Event(
        code=code,
        name=options["name"].strip(),
        first_day=options["start"],
        last_day=options["end"],
        system=options["system"],
        double=options["double"],
        host=host,
        title_level=options["title"] or "",
        announced_on=options["announced"],
        track=Track.OPEN if options["pool"] else Track.UNRATED if options["unrated"] else Track.NATIONAL,
        pseudonymous=options["pseudonymous"],
        grades_up_to=_ceiling(options),
        minutes=(options["minutes"] or 0) if options["pool"] else options["minutes"],
        increment=options["increment"],
    )
    try:
        event.full_clean(exclude=["applicant"], validate_unique=False)
    except ValidationError as fault:
        problems = (f"{field}: {' '.join(texts)}" for field, texts in fault.message_dict.items())
        raise RefusalError(" ".join(problems).replace("__all__: ", "")) from fault
    return event


def _ceiling(options: dict[str, Any]) -> Title | None:
    if not (name := options["grades_up_to"]):
        return None
    if not options["pool"]:
        raise RefusalError(_("Only an open event can be a grade event."))
    title = titles_by_spelling().get(title_key(name))
    if title is None or not is_grade(title):
        raise RefusalError(_("%s is not an amateur grade.") % name)
    return title


def _filed_event(code: str, options: dict[str, Any]) -> Event:
    if given := [name for name in EVENT_OPTIONS if options[name]]:
        raise RefusalError(_("--correct replaces the results only. Leave out %s.") % _flags(given))
    event = Event.objects.filter(code=code).first()
    if event is None:
        raise RefusalError(_("No event has the code %s.") % code)
    return event

"""Most people are told in a chat group, so a notice or a competition is also a picture and a text to copy."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from federation.core.pdf import render_png
from federation.site.public_url import qr_codes
from federation.site.queries import the_federation
from tournaments.competitions.fees import fees_in_words
from tournaments.competitions.models import Competition
from tournaments.competitions.queries import sections_on, sections_taking_entries
from tournaments.events.queries import host_name
from tournaments.notices.models import PublishedNotice

LONGEST_EXCERPT, MAX_LINES = 400, 16


@dataclass(frozen=True)
class Poster:
    above: str
    title: str
    lines: list[str]
    call: str  # what the link and the code are for
    path: str

    def text(self, base_url: str) -> str:
        link = _("%(place)s: %(message)s") % {"place": self.call, "message": base_url + self.path}
        return "\n".join(filter(None, [self.above, f"【{self.title}】", *self.lines, link]))

    def png(self, base_url: str) -> bytes:
        data = {
            "above": self.above,
            "title": self.title,
            "lines": self.lines,
            "call": self.call,
            "url": base_url + self.path,
        }
        return render_png("tournaments/notices/poster.typ", data | {"qr": qr_codes.svg(base_url + self.path, border=2)})


def of_notice(notice: PublishedNotice) -> Poster:
    lines = [line for line in Truncator(notice.text).chars(LONGEST_EXCERPT).splitlines() if line.strip()]
    shown = [*lines[:MAX_LINES], *["…"] * (len(lines) > MAX_LINES), str(timezone.localdate(notice.published_at))]
    above = str(notice.competition or the_federation().name)
    return Poster(above, notice.title, shown, _("Read the notice"), notice.get_absolute_url())


def of_competition(competition: Competition) -> Poster:
    sections = list(sections_on(competition).filter(event__was_granted=True))
    events, closing = [section.event for section in sections], competition.entries_close_at
    is_open = sections_taking_entries().filter(competition=competition).exists()
    days = [min(e.first_day for e in events), max(e.last_day for e in events)] if events else []
    facts = [
        (_("Dates"), " – ".join(map(str, dict.fromkeys(days)))),
        (_("Place"), events and events[0].place),
        (_("Host unit"), events and host_name(events[0])),
        (
            _("Sections"),
            len(sections) > 1 and Truncator(_(", ").join(each.name for each in sections)).chars(LONGEST_EXCERPT),
        ),
        (_("Conditions of entry"), len(sections) == 1 and sections[0].limits),
        (_("Entry fees"), fees_in_words(sections)),
        (_("Entries close"), closing and closing > timezone.now() and f"{timezone.localtime(closing):%Y-%m-%d %H:%M}"),
    ]
    lines = [_("%(place)s: %(message)s") % {"place": label, "message": value} for label, value in facts if value]
    call = _("Enter the competition") if is_open else _("See the competition")
    return Poster(the_federation().name, competition.name, lines, call, competition.get_absolute_url())

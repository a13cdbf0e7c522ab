"""The part of a live page that refreshes itself. It is the same for every visitor, logged in or not."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.template.loader import render_to_string
from django.urls import reverse

from federation.audit.caching import cached
from federation.register.models import Player
from federation.web.panels import Panel
from tournaments.reports.display.standings import bracket, headings
from tournaments.rounds import cards, versions
from tournaments.rounds.models import Play
from tournaments.rounds.queries import Shown, public_plays, shown
from tournaments.rounds.signals import card_panels
from tournaments.rounds.versions import Versions, version_of

MAX_FOUND = 40
SHARED_FOR_SECONDS = 15  # Every phone has asked once by then.


class Rendered(NamedTuple):
    title: str
    html: str


@dataclass(frozen=True)
class Part:
    """An entry's card, a number's card, a section's round or standings, or else the competition's sections."""

    competition: int
    entry: int = 0
    section: int = 0
    no: int = 0
    round: int = 0  # 0 for the current one
    standings: int = 0
    q: str = ""
    found: str = ""  # the cards that `q` found, such as "3-12,4-7"

    @property
    def url(self) -> str:
        query = {name: value for name, value in asdict(self).items() if value and name != "competition"}
        return reverse("live_now", args=[self.competition], query=query)

    def _card(self, known: Versions) -> tuple[int, int]:
        """The section and the start number, or zeros for an entry that has none at present."""
        own = ((key, each.numbers[self.entry]) for key, each in known.items() if self.entry in each.numbers)
        key, no = next(own, (0, 0)) if self.entry else (self.section, self.no)
        return (key, no) if key in known and no in known[key].cards else (0, 0)

    def version(self, known: Versions) -> str:
        if self.entry or self.no:
            key, no = self._card(known)
            return known[key].cards[no] if no else version_of()
        if self.section:
            return known[self.section].whole if self.section in known else version_of()
        asked = set(self.found.split(","))
        found = [
            version
            for key, each in known.items()
            for no, version in each.cards.items()
            if self.q and f"{key}-{no}" in asked
        ]
        return version_of([each.summary for each in known.values()], found)

    def changed(self, known: Versions) -> str:
        """A new round changes every card at once. The phones that follow one card share it, and ask no database."""
        section, no = self._card(known)
        if not no:
            return self.rendered().html
        cache, version = caches["pages"], self.version(known)
        if (html := cache.get(key := f"card-{version_of(self, version)}")) is None:
            html = self.rendered(list(public_plays().filter(pk=section))).html
            if version in html:  # `known` may be a moment behind.
                cache.set(key, html, min(SHARED_FOR_SECONDS, settings.PAGE_CACHE_SECONDS))
        return str(html)

    def rendered(self, plays: list[Play] | None = None) -> Rendered:
        """`plays` spare a query, and must hold this part's section."""
        plays = list(public_plays().filter(section__competition=self.competition)) if plays is None else plays
        known, by_key = versions.exact(plays), {play.pk: play for play in plays}
        if not (self.entry or self.section):
            sections = [(play, shown(play)) for play in plays]
            found = [(play, seen, row) for play, seen in sections for row in cards.find(seen, self.q)][:MAX_FOUND]
            part = replace(self, found=",".join(f"{play.pk}-{row.no}" for play, _seen, row in found))
            lines = [(play, cards.card_of(seen, row.no), seen.clubs.get(row.no)) for play, seen, row in found]
            return part._render("hub", known, {"sections": sections, "found": lines})
        key, no = self._card(known) if self.entry or self.no else (self.section, 0)
        if key not in by_key:
            return self._render("nobody", known, {})
        name, context = (
            ("card", lambda: _card(by_key[key], no)) if no else ("section", lambda: self._section(by_key[key]))
        )
        return cached(self, lambda: self._render(name, known, context()), version=self.version(known))

    def _render(self, name: str, known: Versions, context: dict[str, Any]) -> Rendered:
        common = {"part": self, "version": self.version(known), "content": f"tournaments/rounds/live_{name}.html"}
        return Rendered(
            context.get("title", ""), render_to_string("tournaments/rounds/live_part.html", context | common)
        )

    def _section(self, play: Play) -> dict[str, Any]:
        seen = shown(play)
        context = {"title": play.event.name, "play": play, "shown": seen, "cards": play.get_absolute_url()}
        if self.standings or not seen.rounds:
            columns = {"tie_breaks": headings(seen.placings), "team_tie_breaks": headings(seen.team_placings)}
            return context | columns | {"bracket": bracket(seen.draft, seen.system)}
        round = min(self.round or seen.current_round, len(seen.rounds))
        return context | {"round": round, "boards": seen.rounds[round]}


def _panels(play: Play, seen: Shown) -> list[Mapping[int, Panel]]:
    numbers = {row.id: row.no for row in seen.draft.rows if row.id}
    players = {numbers[each.public_id]: each.kept for each in Player.objects.filter(public_id__in=numbers)}
    return [hook(play.event, seen.draft, players, seen.planned_rounds) for hook in card_panels.all()]


def _card(play: Play, no: int) -> dict[str, Any]:
    seen = shown(play)
    found = cards.card_of(seen, no)
    assert found
    added = cached(("panels of cards", play.pk), lambda: _panels(play, seen), version=play.version)
    return {
        "title": found.placing.row.name,
        "play": play,
        "shown": seen,
        "card": found,
        "club": seen.clubs.get(no),
        "cards": play.get_absolute_url(),
        "tie_breaks": zip(headings(seen.placings), found.placing.values.values(), strict=True),
        "has_withdrawn": no in seen.withdrawn,
        "panels": [panels[no] for panels in added if no in panels and no not in seen.withdrawn],
    }

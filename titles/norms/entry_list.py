"""A field is read from a pasted entry list, or from typed ratings."""

import re
import unicodedata
from collections.abc import Set
from dataclasses import dataclass, replace
from datetime import date

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.core.findings import Finding, error, errors_in
from federation.register.models import Player
from ratings.national.queries import ratings_in_force
from titles.norms.models import Listed
from titles.rules.standards import Member
from tournaments.crosstable.draft import Row
from tournaments.reports.entry_list import read_entry_lines, read_entry_list
from tournaments.reports.lookalikes import lookalikes
from tournaments.reports.matching import Match, match_rows

MAX_ENTRIES = 1000
TYPED = re.compile(
    r"([1-3][0-9]{3}(?![0-9])|unrated|[无無](?:等[级級]分)?|-)(?:\.0+)?\s*([FM男女]?)[\s,;、]*", re.IGNORECASE
)
MAX_LOOKED_UP = 20  # lines whose likely misspellings are searched for


@dataclass(frozen=True)
class ReadLine:
    """This is a line as it was understood. A title or a header has no members."""

    text: str
    members: tuple[Member, ...] = ()
    player: Listed | None = None
    overruled: bool = False  # the line gives a rating, and another counts
    alike: tuple[Player, ...] = ()  # for a name that is not in the register


def _faults(match: Match, has_rating: bool) -> list[Finding]:
    """Someone who is not in the register yet counts as unrated, which needs the sex, or at a typed rating."""
    found = errors_in(match.findings)
    keys = [finding.key for finding in found]
    if keys == ["unknown_player"]:
        return [] if match.row.sex or has_rating else [error("entry_unknown", match.row.place())]
    if keys == ["unknown_player.id"] or not match.row.name:
        typed = f"{match.row.name} {match.row.id}".strip()
        return [error("entry_unknown.id", replace(match.row.place(), player=typed))]
    return found


def read_entries(text: str, day: date) -> list[Listed]:
    """It includes the ratings in force on that day."""
    rows = read_entry_list(text)
    _check_size(len(rows))
    return _listed(rows, day)


def _check_size(players: int) -> None:
    if not 2 <= players <= MAX_ENTRIES:
        raise RefusalError(_("Give from 2 to %s players, one to a line.") % MAX_ENTRIES)


def _listed(rows: list[Row], day: date, rated: Set[int] = frozenset()) -> list[Listed]:
    matches = list(match_rows(rows).values())
    faults = [fault for match in matches for fault in _faults(match, match.row.no in rated)]
    first: dict[object, Row] = {}
    for row in rows:
        if (twin := first.setdefault(row.person, row)) is not row:
            faults.append(error("duplicate_player", row.place(), other=twin.no))
    if faults:
        raise RefusalError(_("Some of the players can't be identified."), faults[:20])
    ratings = ratings_in_force(day, (match.key for match in matches))
    return [
        Listed(ratings.get(m.key), m.is_woman, m.row.name, m.player.public_id if m.player else "", m.unit)
        for m in matches
    ]


def read_field(text: str, day: date) -> list[Member]:
    """A line holds ratings, such as `2410, 2250 F, unrated`, or names a player."""
    return [member for line in lines_as_read(text, day, with_ratings=True) for member in line.members]


def lines_as_read(text: str, day: date, with_ratings: bool = False) -> list[ReadLine]:
    """`with_ratings`, a typed rating counts for anyone who is not in the register."""
    texts = [line.strip() for line in text.splitlines() if line.strip()]
    typed = {line: members for line in texts if with_ratings and (members := _typed(line))}
    entries = read_entry_lines("\n".join(line for line in texts if line not in typed))
    rows = [entry.row for entry in entries if entry.row]
    _check_size(sum(len(typed.get(line, ())) for line in texts) + len(rows))
    rated = {entry.row.no for entry in entries if entry.row and entry.rating and with_ratings}
    players = iter(_listed(rows, day, rated))
    lines = [ReadLine(line, typed[line]) for line in texts if line in typed]
    strangers = 0
    for entry in entries:
        if entry.row is None:
            lines.append(ReadLine(entry.text))
            continue
        player, alike = next(players), []
        if not player.id:
            player = replace(player, rating=entry.rating) if with_ratings else player
            alike = lookalikes(player.name, player.unit) if (strangers := strangers + 1) <= MAX_LOOKED_UP else []
        lines.append(ReadLine(entry.text, (player,), player, entry.rating not in (None, player.rating), tuple(alike)))
    place = {line: index for index, line in enumerate(texts)}
    return sorted(lines, key=lambda line: place[line.text])


def _typed(line: str) -> tuple[Member, ...]:
    """The result is empty unless the line holds nothing but ratings."""
    plain = unicodedata.normalize("NFKC", line)
    found = [] if TYPED.sub("", plain).strip() else TYPED.findall(plain)
    return tuple(Member(int(rating) if rating.isdigit() else None, sex.upper() in ("F", "女")) for rating, sex in found)

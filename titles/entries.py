"""A field, from a pasted entry list or from typed ratings."""

import re
import unicodedata
from datetime import date

from django.utils.translation import gettext as _

from federation.errors import RefusalError
from federation.findings import Finding, error, errors_in
from ratings.queries import ratings_in_force
from titles.models.norms import Listed
from titles.rules.standards import Member
from tournaments.entry_list import read_entry_list
from tournaments.matching import Match, match_rows
from tournaments.report.draft import Row

MOST_ENTRIES = 1000
TYPED = re.compile(r"([1-3][0-9]{3}(?![0-9])|unrated|无|-)\s*([FM男女]?)[\s,;、]*", re.IGNORECASE)


def _faults(match: Match) -> list[Finding]:
    """Someone who is not in the register yet counts as unrated, which needs the sex."""
    found = errors_in(match.findings)
    keys = [finding.key for finding in found]
    if keys == ["unknown_player"]:
        return [] if match.row.sex else [error("entry_unknown", match.row.place())]
    if keys == ["unknown_player.id"] or not match.row.name:
        return [error("entry_unknown.id", match.row.place())]
    return found


def read_entries(text: str, day: date) -> list[Listed]:
    """With the ratings in force on that day."""
    rows = read_entry_list(text)
    _check_size(len(rows))
    return _listed(rows, day)


def _check_size(players: int) -> None:
    if not 2 <= players <= MOST_ENTRIES:
        raise RefusalError(_("Give from 2 to %s players, one to a line.") % MOST_ENTRIES)


def _listed(rows: list[Row], day: date) -> list[Listed]:
    matches = list(match_rows(rows).values())
    faults = [fault for match in matches for fault in _faults(match)]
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
    """A line holds ratings, such as `2410, 2250 F, unrated`, or names a player of the register."""
    members: list[Member] = []
    named = []
    for line in unicodedata.normalize("NFKC", text).splitlines():
        if TYPED.sub("", line).strip():
            named.append(line)
            continue
        for rating, sex in TYPED.findall(line):
            members.append(Member(int(rating) if rating.isdigit() else None, sex.upper() in ("F", "女")))
    rows = read_entry_list("\n".join(named))
    _check_size(len(members) + len(rows))
    return [*members, *_listed(rows, day)]

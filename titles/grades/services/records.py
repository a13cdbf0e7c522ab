"""This module covers grades that were decided elsewhere: by test, or before the site, with their days and
certificate numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.tables.dates import read_date
from federation.imports.table import each_line, read_table
from federation.register.matching import Outcome, PlayerMatcher, Strictness, Wanted
from federation.register.models import Award, Player, Title
from federation.register.queries.titles import titles_by_spelling
from federation.register.services import titles
from federation.site import services as site
from federation.site.permissions import Can, require
from ratings.pools.queries import players
from ratings.pools.services import profiles, rating
from titles.certificates.grade_design import plain_number
from titles.certificates.models import Certificate, figures_of
from titles.grades.table_file import read_grade

HEADERS = {
    "id": ("编号", "棋手编号"),
    "name": ("姓名",),
    "unit": ("单位",),
    "grade": ("等级", "等级称号", "称号", "title"),
    "date": ("授予日期", "日期", "发证日期", "awarded_on"),
    "certificate": ("证书编号", "证书号", "certificate number"),
    "event": ("赛事", "赛事名称", "比赛名称"),
}
MAX_LINES = 2000  # they are recorded under the site's lock


@dataclass(frozen=True)
class Recorded:
    award: Award
    number: str
    is_new: bool


@transaction.atomic
def record_grades(
    actor: User, data: bytes, basis: str, day: date | None, reason: str, preview: bool = False
) -> tuple[list[Recorded], list[str]]:
    """It returns all the lines or none, with warnings about what was not read. `day` is for lines that give none."""
    require(actor, Can.DECIDE_TITLES)
    table, titles = read_table(data, "", HEADERS, ["grade"]), titles_by_spelling()
    if len(table.lines) > MAX_LINES:
        raise RefusalError(_("A file can have at most %s lines. Split it.") % MAX_LINES)
    site.lock()
    matcher = PlayerMatcher(_wanted(line.values) for line in table.lines)
    unverified: set[Player] = set()

    def read(values: Mapping[str, str]) -> Recorded:
        on = read_date(values["date"]) if values.get("date") else day
        player = _player(matcher, _wanted(values))
        if profiles.is_unverified(player):
            unverified.add(player)
        award, is_new = _award(actor, player, read_grade(values["grade"], titles), on, basis, reason)
        number = plain_number(values.get("certificate", ""))
        is_numbered = bool(number) and _number(actor, award, number, values.get("event", ""))
        return Recorded(award, number, is_new or is_numbered)

    found = each_line(table.lines, read)
    # The whole file is their first verification, so its highest grade fixes the start, and not its first line.
    for player in unverified:
        profiles.correct_start(player, players.grades([player.pk])[player.pk])
    if unverified:
        rating.follow_new_starts([player.pk for player in unverified])
    transaction.set_rollback(preview)
    return found, table.warnings


def _wanted(values: Mapping[str, str]) -> Wanted:
    return Wanted(*(values.get(column, "") for column in Wanted._fields))


def _player(matcher: PlayerMatcher, row: Wanted) -> Player:
    outcome, player, candidates = matcher.find(row, Strictness(id_outweighs_name=not row.name))
    if player:
        return player
    if outcome is Outcome.UNKNOWN_ID:
        raise RefusalError(_("No player has the ID %s.") % row.id)
    if outcome is Outcome.NAME_DISAGREES:
        raise RefusalError(_("The ID %(id)s is that of %(name)s.") % {"id": row.id, "name": candidates[0].name})
    raise RefusalError(_("The name and the unit don't lead to exactly one player of the register. Give the ID."))


def _award(actor: User, player: Player, grade: Title, on: date | None, basis: str, reason: str) -> tuple[Award, bool]:
    if on and (same := player.awards.filter(title=grade, awarded_on=on, basis=basis, revoked_on=None).first()):
        return same, False
    return titles.award_title(actor, player, grade, on, basis, reason), True


def _number(actor: User, award: Award, number: str, event: str) -> bool:
    if taken := Certificate.objects.filter(number=number).first():
        if taken.award != award:
            raise RefusalError(_("The number %s is that of another certificate.") % number)
        return False
    if len(number) > 40 or "/" in number or not number.strip("."):
        raise RefusalError(_("A certificate's number can have up to 40 characters, and no slash."))
    assert award.awarded_on
    new = Certificate(number=number, award=award, name=award.player.name, figures=figures_of(award))
    new.issued_on, new.event_name = award.awarded_on, event[:200]
    new.save()
    audit.record(actor, gettext_noop("Recorded an earlier certificate"), new, certifies=str(award))
    return True

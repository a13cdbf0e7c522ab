"""This module is for each kind of correction: who may make it, and the service that does."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from federation.core.models import User
from federation.core.periods import Period
from federation.register.models import Award, Player, Title
from federation.register.services import players, titles
from federation.rulebook import services as rulebook
from federation.rulebook.edits import Edit, differences
from federation.rulebook.models import RULES_JSON
from federation.site.permissions import Can
from ratings.national.closing.services import opening
from ratings.national.engine.records import RatingState
from tournaments.corrections.models import Correction, Merge
from tournaments.corrections.services import merging, voiding
from tournaments.events.holdings import Holding, gained_and_lost
from tournaments.events.models import Event, Report
from tournaments.reports.services import approval

Kind = Correction.Kind


def _player(correction: Correction) -> Player:
    """It is read afresh, as is everything here: a trial's rollback doesn't undo changes to objects in memory."""
    return Player.objects.get(pk=correction.player_id or 0)


def _approve(actor: User, correction: Correction) -> None:
    given = correction.arguments
    approval.approve(actor, Report.objects.get(pk=given["report"]), given["acknowledged"], given.get("note", ""))


def _void(actor: User, correction: Correction) -> None:
    voiding.void_event(actor, Event.objects.get(pk=correction.event_id or 0), correction.reason)


def _change_sex(actor: User, correction: Correction) -> None:
    players.correct_sex(actor, _player(correction), correction.arguments["after"]["sex"], correction.reason)


def _change_award(actor: User, correction: Correction) -> None:
    award, after = Award.objects.filter(pk=correction.arguments["award"]).first(), correction.arguments["after"]
    day = date.fromisoformat(after["awarded_on"]) if after.get("awarded_on") else None
    if award is None:
        title = Title.objects.get(code=after["title"])
        titles.award_title(actor, _player(correction), title, day, after["basis"], correction.reason)
    elif after:
        titles.correct_award(actor, award, day, after["basis"], correction.reason)
    else:
        titles.revoke_title(actor, award, correction.reason)


def _amend_opening(actor: User, correction: Correction) -> None:
    opening.amend_opening(actor, _player(correction), RatingState(**correction.arguments["after"]), correction.reason)


def _merge(actor: User, correction: Correction) -> None:
    duplicate = Player.objects.get(pk=correction.arguments["duplicate"])
    merging.merge(actor, duplicate, _player(correction), correction.reason)


def _unmerge(actor: User, correction: Correction) -> None:
    merging.undo(actor, Merge.objects.get(pk=correction.arguments["merge"]), correction.reason)


def _add_rulebook(actor: User, correction: Correction) -> None:
    given = correction.arguments
    before, after = (RULES_JSON.validate_python(given[side]) for side in ("before", "after"))
    rulebook.add_rulebook(actor, after, Period.named(given["list"]), correction.reason, based_on=before)


def rulebook_edit(correction: Correction) -> Edit:
    return differences(*(RULES_JSON.validate_python(correction.arguments[side]) for side in ("before", "after")))


class Way(NamedTuple):
    needs: Can
    make: Callable[[User, Correction], None]


WAYS: dict[str, Way] = {
    Kind.REPORT: Way(Can.REVIEW_REPORTS, _approve),
    Kind.VOID: Way(Can.REVIEW_REPORTS, _void),
    Kind.SEX: Way(Can.EDIT_REGISTER, _change_sex),
    Kind.AWARD: Way(Can.DECIDE_TITLES, _change_award),
    Kind.OPENING: Way(Can.CLOSE_PERIODS, _amend_opening),
    Kind.MERGE: Way(Can.CLOSE_PERIODS, _merge),
    Kind.UNMERGE: Way(Can.CLOSE_PERIODS, _unmerge),
    Kind.RULEBOOK: Way(Can.EDIT_RULEBOOK, _add_rulebook),
}


def make(actor: User, correction: Correction) -> tuple[list[Holding], list[Holding]]:
    """Returns what is gained and what is lost. The caller holds `site.lock()`."""
    return gained_and_lost(correction.event, correction.players, lambda: WAYS[correction.kind].make(actor, correction))

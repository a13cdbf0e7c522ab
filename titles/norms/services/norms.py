"""An event's norms are found when its report is approved, and kept true to its corrections."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.accounts.permissions import representatives
from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs.notices import notify
from federation.site import services as site
from federation.site.permissions import Can, require, title_officers
from ratings.national.queries import ratings_in_force
from titles.norms import permissions, queries
from titles.norms.models import MEASURE_JSON, STANDARDS_JSON, Attempt, Norm, NormCalculation
from titles.norms.services.notices import tell
from titles.norms.services.verification import store_checksum
from titles.norms.signals import norm_weakened, norms_updated
from titles.rules.norms import Showing, measure, showings
from titles.rules.standards import Member, Standard, standards_of, titles_at_stake
from tournaments.events.models import Event, Report

Basis = NormCalculation.Basis


def find_norms(actor: User, report: Report) -> None:
    """It runs inside the approval's transaction."""
    event = report.event
    if not event.title_level:
        take_back(actor, event)  # a correction may have made a plain rated event of it
        return
    assert report.result is not None
    field = {
        entrant.player_id: entrant.player for entrant in report.entrants.filter(games__gt=0).select_related("player")
    }
    ratings = ratings_in_force(event.first_day, field)
    members = [Member(ratings.get(key), player.is_woman) for key, player in field.items()]
    table = queries.rate_table_of(event)
    standards = standards_of(members, event.title_level, table.rates, event.rulebook)
    played = {title: standards[title] for title in titles_at_stake(members, event.title_level)}
    calculation = NormCalculation(
        report=report, event=event, announcement=queries.announcement_of(event), rate_table=table
    )
    calculation.played_data = STANDARDS_JSON.dump_python(played, mode="json")
    calculation.basis, calculation.reason = _basis(calculation, queries.calculation_of(event))

    women = {key for key, player in field.items() if player.is_woman}
    covered = queries.covered_titles(event.first_day, list(field))
    _store(actor, calculation, showings(report.result.event, field, event.title_level, ratings, women, covered))
    if calculation.basis == Basis.DISPUTED:
        message = gettext_noop("The field that played %(event)s gives another category than the announced one.")
        notify(title_officers(), message, reverse("decide_category", args=[calculation.pk]), event=event.name)


def take_back(actor: User, event: Event) -> None:
    if event.norm_calculations.filter(is_current=True).update(is_current=False):
        _update_norms(actor, event, [])


def _categories(standards: Mapping[str, Standard]) -> dict[str, int]:
    return {title: standard.category for title, standard in standards.items()}


def _basis(new: NormCalculation, before: NormCalculation | None) -> tuple[str, str]:
    """A decision outlasts a correction that leaves the categories as they were."""
    played = _categories(new.played)
    if new.announcement is None:
        return Basis.FIELD, ""
    if played.items() <= _categories(new.announcement.standards).items():
        return Basis.ANNOUNCED, ""
    if before and before.basis in (Basis.KEPT, Basis.APPLIED) and _categories(before.played) == played:
        return before.basis, before.reason
    return Basis.DISPUTED, ""


@transaction.atomic
def decide_category(actor: User, calculation: NormCalculation, apply_played: bool, reason: str) -> None:
    require(actor, Can.DECIDE_TITLES)
    site.lock()
    calculation.refresh_from_db()
    if not calculation.is_current or calculation.basis != Basis.DISPUTED:
        raise RefusalError(_("This has already been decided."))
    if not reason.strip():
        raise RefusalError(_("Give a reason."))
    attempts = calculation.attempts.select_related("player")
    # After a merge, an attempt is another record's than the one that was measured.
    outcomes = [(attempt, replace(attempt.measure.showing, player=attempt.player_id)) for attempt in attempts]
    for attempt, showing in outcomes:
        if (
            measure(showing, calculation.played[showing.title], calculation.event.rulebook).is_norm
            != attempt.measure.is_norm
        ):
            permissions.refuse_interested(actor, attempt.player)
    calculation.reason = reason
    if apply_played:
        audit.record(actor, gettext_noop("Applied the category of the field that played"), calculation.event, reason)
        calculation.pk, calculation.basis = None, Basis.APPLIED
        _store(actor, calculation, [showing for _attempt, showing in outcomes])
    else:
        audit.record(actor, gettext_noop("Kept the announced category"), calculation.event, reason)
        calculation.basis = Basis.KEPT
        calculation.save()


def _store(actor: User, calculation: NormCalculation, found: Iterable[Showing]) -> None:
    event, titles, standards = calculation.event, queries.norm_titles(), calculation.standards
    event.norm_calculations.update(is_current=False)
    calculation.save()
    attempts = Attempt.objects.bulk_create(
        Attempt(
            calculation=calculation,
            player_id=showing.player,
            title=titles[showing.title],
            data=MEASURE_JSON.dump_python(measure(showing, standards[showing.title], event.rulebook), mode="json"),
        )
        for showing in found
    )
    store_checksum(calculation)
    _update_norms(actor, event, [attempt for attempt in attempts if attempt.measure.is_norm])


def _update_norms(actor: User, event: Event, earned: Sequence[Attempt]) -> None:
    before = {(norm.player_id, norm.title_id): norm for norm in queries.all_norms().filter(event=event)}
    for attempt in earned:
        norm = before.pop((attempt.player_id, attempt.title_id), None)
        is_news = norm is None or norm.lost_on is not None
        has_shrunk = norm is not None and attempt.measure.showing.games < norm.measure.showing.games
        norm = norm or Norm(event=event, player=attempt.player, title=attempt.title)
        norm.attempt, norm.lost_on = attempt, None
        norm.save()
        if is_news:
            audit.record(actor, gettext_noop("Found a norm"), norm)
            _tell(actor, norm, gettext_noop("%(player)s earned a norm for the title %(title)s in %(event)s."))
        if has_shrunk:
            norm_weakened.send(Norm, actor=actor, norm=norm)
    for norm in before.values():
        if norm.lost_on is None:
            norm.lost_on = timezone.localdate()
            audit.save(actor, gettext_noop("Took a norm back"), norm, ["lost_on"])
            _tell(actor, norm, gettext_noop("%(player)s no longer has a norm for the title %(title)s from %(event)s."))
            norm_weakened.send(Norm, actor=actor, norm=norm)
    norms_updated.send(Norm, actor=actor, event=event, players=[attempt.player_id for attempt in earned])


def _tell(actor: User, norm: Norm, message: str) -> None:
    """Loading an archive by command mails no player."""
    if not actor.is_operator:
        people, link = representatives(norm.player), norm.player.get_absolute_url()
        tell(people, message, link, norm.player, norm.title, event=norm.event.name)

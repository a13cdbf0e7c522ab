"""A grade event's promotions are kept true to its results. All of it runs under `site.lock()`."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs.notices import notify
from federation.register.models import Award, Player, Title
from federation.register.queries import titles as title_queries
from federation.register.queries.titles import awards_lowest_first, titles_by_code
from federation.site import services as site
from federation.site.permissions import title_officers
from ratings.national.engine.records import System
from ratings.pools.queries import players as player_queries
from titles.applications.services import reviews
from titles.awards import services as awards
from titles.grades import permissions, queries
from titles.grades.models import SCORE_JSON, Promotion
from titles.rules import promotions as rules
from tournaments.events.models import Event, Report, Track
from tournaments.events.queries import approved_report
from tournaments.events.services import events
from tournaments.reports.models import Entrant

State = Promotion.State
FIGURES = ("title", "held_id", "score_data", "percent_needed", "uncapped_id")


def held_at_start(event: Event, players: Collection[int]) -> dict[int, Title]:
    """A grade won on the first day doesn't count, so two events on one day are judged from the same grade."""
    held = awards_lowest_first(event.first_day).filter(player__in=players)
    held = held.exclude(basis__in=[Award.Basis.PROMOTION, Award.Basis.PLACING], awarded_on=event.first_day)
    return {award.player_id: award.title for award in held.select_related("title")}


def _scores(event: Event, only: Collection[int] | None) -> dict[int, rules.Score]:
    report = approved_report(event)
    if report is None or event.sanction != Event.Sanction.GRANTED:
        return {}
    entered = dict(Entrant.of_every_pool.filter(report=report).order_by("rank", "no").values_list("player", "no"))
    scores, survivors = rules.scores(report.draft, System(event.system)), player_queries.survivors(entered)
    return {now: scores[entered[was]] for was, now in survivors.items() if only is None or now in only}


def _earned(event: Event, scores: Mapping[int, rules.Score]) -> Iterator[Promotion]:
    if event.grades_up_to is None:
        return
    held = held_at_start(event, scores)
    table, levels, titles = queries.table_on(event.first_day).table, queries.levels(), titles_by_code()
    for player, score in scores.items():
        grade = held.get(player)
        if found := rules.promotion(score, grade.code if grade else "", event.grades_up_to.code, table, levels):
            step, code = found
            new = Promotion(event=event, player_id=player, title=titles[code], held=grade, uncapped=titles[step.earns])
            new.score_data, new.percent_needed = SCORE_JSON.dump_python(score, mode="json"), step.percent
            yield new


def work_out(actor: User, event: Event, only: Collection[int] | None = None) -> None:
    """It proposes what is newly earned, and refers what is lost to the title officer. Doing it again changes
    nothing."""
    scores = _scores(event, only) if event.grades_up_to_id or event.promotions.exists() else {}
    earned = {each.player_id: each for each in _earned(event, scores)}
    stored, rows = defaultdict(list), event.promotions.select_related("title", "award")
    for each in rows if only is None else rows.filter(player__in=only):
        stored[each.player_id].append(each)
    players = dict.fromkeys([*earned, *stored])
    if count := sum(_follow_player(actor, scores.get(key), earned.get(key), stored[key]) for key in players):
        audit.record(actor, gettext_noop("Proposed promotions"), event, new=count)
        message = gettext_noop("Promotions proposed in %(event)s: %(count)s.")
        link = reverse("promotions", args=[event.pk])
        notify(set(title_officers()) - {actor}, message, link, event=event.name, count=count)


def _row_for(earned: Promotion, stored: list[Promotion]) -> Promotion | None:
    """A refusal is of the player in this event, so it passes to whatever grade a correction gives."""
    same = [each for each in stored if each.title == earned.title]
    live = [each for each in same if each.state != State.LAPSED and not each.is_revoked]
    return next(iter([*live, *(each for each in stored if each.state == State.REFUSED), *same]), None)


def _follow_player(actor: User, score: rules.Score | None, earned: Promotion | None, stored: list[Promotion]) -> bool:
    """It returns whether it has proposed a grade."""
    same = _row_for(earned, stored) if earned else None
    standing = [each.award for each in stored if each.award and not each.award.revoked_on]
    # A grade that was revoked although the results earned it stands for a refusal.
    barred = next((each.award for each in stored if each.is_revoked and each.is_earned), None)
    for each in stored:
        if each is not same:
            _lose(actor, each, score, earned)
    if earned is None:
        return False
    is_due = same is None or same.state == State.LAPSED or (same.is_revoked and not same.is_earned)
    promotion = same or earned
    for name in FIGURES:
        setattr(promotion, name, getattr(earned, name))
    if promotion.award and not promotion.is_earned:
        reviews.close_review(actor, promotion.award, promotion.event)
    promotion.is_earned = True
    if is_due:
        # A lower grade waits until the officer has revoked the higher one.
        is_covered = any(award.title.level >= earned.title.level for award in standing)
        state, promotion.award = State.LAPSED if is_covered else State.PROPOSED, None
        if promotion.state != state:
            awards.move(promotion, state)
        if barred and not is_covered:
            awards.move(promotion, State.REFUSED)
            promotion.reason = barred.revocation_reason
    promotion.save()
    return is_due and promotion.state == State.PROPOSED


def _lose(actor: User, promotion: Promotion, score: rules.Score | None, earned: Promotion | None) -> None:
    """It keeps the score as it now stands, which is what the title officer must judge."""
    score = score or replace(promotion.score, points=Decimal(0), played=0)
    # An award that a higher grade has covered so far is looked at again, since that cover can go with the same score.
    is_dealt_with = not promotion.award or promotion.award.reviews.filter(event=promotion.event).exists()
    if not promotion.is_earned and promotion.score == score and is_dealt_with:
        return
    promotion.is_earned, promotion.score_data = False, SCORE_JSON.dump_python(score, mode="json")
    if promotion.state in Promotion.OPEN:
        awards.move(promotion, State.LAPSED)
        audit.record(actor, gettext_noop("Closed a promotion that is no longer earned"), promotion)
    elif (award := promotion.award) and not award.revoked_on and award.basis == Award.Basis.PROMOTION:
        due = earned.title if earned else held_at_start(promotion.event, [award.player_id]).get(award.player_id)
        elsewhere = award.promotions.filter(is_earned=True, event__last_day__lte=promotion.event.last_day)
        elsewhere = elsewhere.exclude(pk=promotion.pk)
        if (due and due.level >= award.title.level) or elsewhere.exists():
            reviews.close_review(actor, award, promotion.event)
        else:
            reviews.open_review(actor, award, promotion.event)
    promotion.save()


@transaction.atomic
def set_ceiling(actor: User, event: Event, ceiling: Title | None, reason: str = "") -> None:
    """It is for every section of the event's competition. Organisers run open events alone, but only staff
    sanction this."""
    if not permissions.sanctions_grades(actor):
        raise PermissionDenied
    if event.track != Track.OPEN:
        raise RefusalError(_("Only an open event can be a grade event."))
    if ceiling and not title_queries.is_grade(ceiling):
        raise RefusalError(_("%s is not an amateur grade.") % ceiling)
    site.lock()
    for each in queries.sections_with(event):
        events.lock(each)
        each.refresh_from_db()
        each.grades_up_to = ceiling
        events.refuse_grades_under_aliases(each)
        audit.save(actor, gettext_noop("Approved a grade competition"), each, ["grades_up_to"], reason)
        work_out(actor, each)
    event.refresh_from_db()


def hide_days_of_grades(actor: User, event: Event) -> None:
    """A competition may take aliases after its ceiling was removed, while the grades that it gave still stand."""
    won = Award.objects.filter(promotions__event__in=queries.sections_with(event), basis=Award.Basis.PROMOTION)
    won.update(hides_day=True)


def follow_approval(actor: User, report: Report) -> None:
    if report.event.grades_up_to_id:
        work_out(actor, report.event)


def _grade_events_of(players: Collection[int]) -> QuerySet[Event]:
    entrants = Entrant.of_every_pool.filter(player__in=player_queries.with_aliases(players), report__state="approved")
    return Event.objects.filter(pk__in=entrants.values("report__event"), grades_up_to__isnull=False)


def follow_awards(actor: User, players: Collection[int]) -> None:
    """A grade that is recorded, corrected or revoked may change what was held at the start of other events."""
    being_awarded = Promotion.objects.filter(player__in=players, state=State.AWARDED, award=None)
    skipped, whose = set(being_awarded.values_list("event", "player")), player_queries.with_aliases(players)
    entrants = Entrant.of_every_pool.filter(player__in=whose, report__state="approved")
    for event in _grade_events_of(players).order_by("last_day"):
        played = {whose[key] for key in entrants.filter(report__event=event).values_list("player", flat=True)}
        if affected := [key for key in played if (event.pk, key) not in skipped]:
            work_out(actor, event, affected)


def follow_players(actor: User, *players: Player) -> None:
    keys = [player.pk for player in players]
    for event in _grade_events_of(keys).order_by("last_day"):
        work_out(actor, event, keys)

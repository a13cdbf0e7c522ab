"""This module covers keeping a grade event's promotions true to its results. All of it runs under `site.lock()`."""

from collections import defaultdict
from collections.abc import Collection, Iterator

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
FIGURES = ("held_id", "score_data", "percent_needed", "uncapped_id")


def held_at_start(event: Event, players: Collection[int]) -> dict[int, Title]:
    """What a one-day event awards is held from its own first day, and must not count here."""
    own = Award.objects.filter(promotions__event=event, basis=Award.Basis.PROMOTION, awarded_on__gte=event.first_day)
    held = awards_lowest_first(event.first_day).filter(player__in=players).exclude(pk__in=own)
    return {award.player_id: award.title for award in held.select_related("title")}


def _earned(event: Event, only: Collection[int] | None) -> Iterator[Promotion]:
    report = approved_report(event)
    if report is None or event.grades_up_to is None or event.sanction != Event.Sanction.GRANTED:
        return
    entered = dict(Entrant.of_every_pool.filter(report=report).order_by("rank", "no").values_list("player", "no"))
    numbers = {
        now: entered[was] for was, now in player_queries.survivors(entered).items() if only is None or now in only
    }
    held, scores = held_at_start(event, numbers), rules.scores(report.draft, System(event.system))
    table, levels, titles = queries.table_on(event.first_day).table, queries.levels(), titles_by_code()
    for player, no in numbers.items():
        grade = held.get(player)
        if found := rules.promotion(scores[no], grade.code if grade else "", event.grades_up_to.code, table, levels):
            step, code = found
            new = Promotion(event=event, player_id=player, title=titles[code], held=grade, uncapped=titles[step.earns])
            new.score_data, new.percent_needed = SCORE_JSON.dump_python(scores[no], mode="json"), step.percent
            yield new


def work_out(actor: User, event: Event, only: Collection[int] | None = None) -> None:
    """It proposes what is newly earned, and refers what is lost to the title officer. Doing it again changes
    nothing."""
    earned = {each.player_id: each for each in _earned(event, only)}
    stored, rows = defaultdict(list), event.promotions.select_related("title", "award")
    for each in rows if only is None else rows.filter(player__in=only):
        stored[each.player_id].append(each)
    players = dict.fromkeys([*earned, *stored])
    if count := sum(_follow_player(actor, event, earned.get(key), stored[key]) for key in players):
        audit.record(actor, gettext_noop("Proposed promotions"), event, new=count)
        message = gettext_noop("Promotions proposed in %(event)s: %(count)s.")
        link = reverse("promotions", args=[event.pk])
        notify(set(title_officers()) - {actor}, message, link, event=event.name, count=count)


def _follow_player(actor: User, event: Event, earned: Promotion | None, stored: list[Promotion]) -> bool:
    """Returns whether it has proposed a grade."""
    same = next((each for each in stored if earned and each.title == earned.title), None)
    standing = [each.award for each in stored if each.award and not each.award.revoked_on]
    for each in stored:
        if each is not same and each.is_earned:
            _lose(actor, each, earned)
    if earned is None:
        return False
    is_due = same is None or same.state == State.LAPSED or (same.is_revoked and not same.is_earned)
    promotion = same or earned
    for name in FIGURES:
        setattr(promotion, name, getattr(earned, name))
    promotion.is_earned = True
    if is_due:
        # A lower grade waits until the officer has revoked the higher one.
        is_covered = any(award.title.level >= earned.title.level for award in standing)
        state, promotion.award = State.LAPSED if is_covered else State.PROPOSED, None
        if promotion.state != state:
            awards.move(promotion, state)
    promotion.save()
    return is_due and promotion.state == State.PROPOSED


def _lose(actor: User, promotion: Promotion, earned: Promotion | None) -> None:
    promotion.is_earned = False
    if promotion.state in Promotion.OPEN:
        awards.move(promotion, State.LAPSED)
        audit.record(actor, gettext_noop("Closed a promotion that is no longer earned"), promotion)
    elif (award := promotion.award) and not award.revoked_on and award.basis == Award.Basis.PROMOTION:
        due = earned.title if earned else held_at_start(promotion.event, [award.player_id]).get(award.player_id)
        if due is None or due.level < award.title.level:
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
        audit.save(actor, gettext_noop("Sanctioned a grade event"), each, ["grades_up_to"], reason)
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


def follow_award(actor: User, award: Award) -> None:
    """A grade that is recorded, corrected or revoked may change what was held at the start of other events."""
    being_awarded = Promotion.objects.filter(player=award.player_id, state=State.AWARDED, award=None)
    for event in _grade_events_of([award.player_id]).exclude(promotions__in=being_awarded).order_by("last_day"):
        work_out(actor, event, [award.player_id])


def follow_players(actor: User, *players: Player) -> None:
    keys = [player.pk for player in players]
    for event in _grade_events_of(keys).order_by("last_day"):
        work_out(actor, event, keys)

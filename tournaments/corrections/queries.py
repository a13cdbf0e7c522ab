from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from django.db.models import Q, QuerySet

from federation.core.models import User
from federation.core.querysets import batches
from federation.site.permissions import Can, can
from ratings.national.models import Participation
from tournaments.corrections.models import Complaint, Correction, Duplicate
from tournaments.events.models import Event, Report
from tournaments.events.permissions import events_kept_by
from tournaments.reports.models import Entrant


class Careers(defaultdict[int, dict[str, date]]):
    """For each player, it gives the last day of each event, by its code."""

    def shared(self, one: int, other: int) -> set[str]:
        return self[one].keys() & self[other].keys()


def events_by_player(players: Iterable[int]) -> Careers:
    """It returns approved events of every pool, also those in which the player only forfeited."""
    careers = Careers(dict)
    for keys in batches(set(players), 1000):
        played = Participation.objects.filter(player__in=keys, result__is_current=True)
        entered = Entrant.of_every_pool.filter(player__in=keys, report__state=Report.State.APPROVED)
        for player, code, day in (
            *played.values_list("player", "result__code", "result__last_day"),
            *entered.values_list("player", "report__event__code", "report__event__last_day"),
        ):
            careers[player][code] = day
    return careers


def likely_duplicates() -> QuerySet[Duplicate]:
    pairs = Duplicate.objects.filter(is_dismissed=False, first__merged_into=None, second__merged_into=None)
    return pairs.select_related("first__unit", "second__unit")


def visible_complaints(user: User) -> QuerySet[Complaint]:
    complaints = Complaint.objects.select_related("player", "event")
    return complaints if can(user, Can.SEE_STAFF_PAGES) else complaints.filter(about_events(events_kept_by(user)))


def named_entrants() -> QuerySet[Entrant]:
    """It covers approved events on every track, but for those who played under an alias."""
    return Entrant.of_every_pool.filter(report__state=Report.State.APPROVED, report__event__pseudonymous=False)


def about_events(events: QuerySet[Event] | list[int]) -> Q:
    """A complaint that names no event may be about any that its player was in."""
    return Q(event__in=events) | Q(
        event=None, player__in=named_entrants().filter(report__event__in=events).values("player")
    )


def complaints_about(correction: Correction) -> QuerySet[Complaint]:
    """It returns the open ones that it may settle."""
    about = Q(player__in=correction.players)
    if correction.event_id:
        entered = Entrant.objects.filter(report__event=correction.event_id).values("player")  # in any version
        about = about_events([correction.event_id]) | Q(event=None, player__in=entered)
    return Complaint.objects.filter(about, state__in=Complaint.OPEN, correction=None).select_related("player", "event")

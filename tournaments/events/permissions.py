from dataclasses import dataclass

from django.db.models import Q, QuerySet

from federation.core.models import User
from federation.site.permissions import Can, RoleKind, can, officers_of
from tournaments.events.models import ArbiterPost, Event, Report, Track


@dataclass(frozen=True)
class Involvement:
    """This is one person's part in one event."""

    chief: bool
    keeps_results: bool  # one of its arbiters, or its pairing officer
    host: bool  # An organiser names an open event's host, which gives that unit no part in it.
    applicant: bool
    reviewer: bool
    staff: bool

    @property
    def edits(self) -> bool:
        return self.keeps_results or self.reviewer

    @property
    def organises(self) -> bool:
        return self.edits or self.host or self.applicant

    @property
    def answers_for_it(self) -> bool:
        """This person may withdraw it, call it off or bring it back."""
        return self.chief or self.host or self.applicant or self.reviewer

    @property
    def sees(self) -> bool:
        return self.organises or self.staff


def is_arbiter(user: User) -> bool:
    return (RoleKind.ARBITER, None) in user.grants


def may_apply(user: User, track: str) -> bool:
    return can(user, Can.ORGANISE if track == Track.OPEN else Can.APPLY_FOR_EVENT)


def is_organiser(user: User, event: Event) -> bool:
    """An open event's organiser stands in for its chief arbiter."""
    return event.is_self_run and event.applicant_id == user.pk and can(user, Can.ORGANISE)


def standing(user: User, event: Event) -> Involvement:
    arbiters = [arbiter.user_id for arbiter in event.arbiters] if is_arbiter(user) else []
    organiser = is_organiser(user, event)
    return Involvement(
        chief=user.is_operator or organiser or arbiters[:1] == [user.pk],
        keeps_results=organiser or user.pk in (*arbiters, event.pairing_officer_id),
        host=user.is_operator or (event.host_id in user.unit_ids and not event.is_self_run),
        applicant=event.applicant_id == user.pk and event.sanction != Event.Sanction.GRANTED,
        reviewer=can(user, Can.REVIEW_REPORTS),
        staff=can(user, Can.SEE_STAFF_PAGES),
    )


def events_kept_by(user: User) -> QuerySet[Event]:
    posts = ArbiterPost.objects.filter(arbiter__user=user) if is_arbiter(user) else ArbiterPost.objects.none()
    organised = Q(track=Track.OPEN, applicant=user) if can(user, Can.ORGANISE) else Q()
    return Event.objects.filter(Q(pairing_officer=user) | Q(pk__in=posts.values("event")) | organised)


def own_events(user: User) -> QuerySet[Event]:
    applied = Q(applicant=user) & ~Q(sanction=Event.Sanction.GRANTED)
    hosted = Q(host__in=user.unit_ids) & ~Q(track=Track.OPEN)
    return events_kept_by(user) | Event.objects.filter(hosted | applied)


def visible_events(user: User) -> QuerySet[Event]:
    return Event.objects.all() if can(user, Can.SEE_STAFF_PAGES) else own_events(user)


def is_own_report(user: User, report: Report) -> bool:
    """Staff who only signed or sent it in another's place, with a reason, may still review it."""
    if user.is_operator:
        return False
    event = report.event
    arbiters = (*event.arbiters, *report.stated_event.arbiters)
    return (
        user.pk in (event.pairing_officer_id, *(arbiter.user_id for arbiter in arbiters))
        or is_organiser(user, event)
        or (report.sent_by_id == user.pk and event.host_id in user.unit_ids)
        or report.authors.filter(pk=user.pk).exists()
    )


def result_keepers(event: Event) -> list[User]:
    organiser = event.applicant if event.is_self_run else None
    return [user for user in (*(arbiter.user for arbiter in event.arbiters), event.pairing_officer, organiser) if user]


def host_officers(event: Event) -> list[User]:
    return list(officers_of(event.host_id)) if event.host_id and not event.is_self_run else []


def concerned(event: Event) -> list[User]:
    """It returns those who are told what becomes of the event and its report."""
    return [*result_keepers(event), *host_officers(event)]

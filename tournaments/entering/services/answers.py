"""Answers are private, so audit rows say only that some were given."""

from collections.abc import Mapping
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core import uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.jobs import services as jobs
from tournaments.competitions.models import Entry, Section, WaitingEntry
from tournaments.competitions.queries import all_waiting
from tournaments.competitions.services import competitions, entries, families, gate
from tournaments.entering import queries
from tournaments.entering.models import Answer, Place, Question

SENSITIVE_KEPT_FOR = timedelta(days=30)

# A portrait comes as a JPEG, and a declaration as whether it is accepted.
Given = Mapping[Question, str | bytes | bool]


class Viewer:
    """What one account may do with one entry or place in line."""

    def __init__(self, user: User, place: Place) -> None:
        entry, competition = place.as_entry() if isinstance(place, WaitingEntry) else place, place.competition
        self.user, self.place = user, place
        self.is_family = families.is_family(user, entry)
        self.leads = isinstance(place, Entry) and entries.is_own(user, place)
        if isinstance(place, WaitingEntry):
            self.leads = waiting_of_squad(user).filter(pk=place.pk).exists()
        self.organises = competitions.organises(user, competition)
        self.is_organiser = competitions.is_organiser(user, competition)
        self.runs = competitions.runs(user, competition)
        if not (self.is_family or self.leads or self.runs):
            raise PermissionDenied

    @property
    def may_answer(self) -> bool:
        return self.is_family or self.leads or self.organises

    def sees(self, answer: Answer) -> bool:
        if self.is_organiser or answer.given_by_id == self.user.pk:
            return True
        is_squads = self.leads and not self.place.account_id
        return not answer.question.is_sensitive and (self.organises or self.is_family or is_squads)

    def may_replace(self, answer: Answer) -> bool:
        return answer.question.kind != Question.Kind.DECLARATION and (self.is_family or self.sees(answer))


def waiting_of_squad(user: User) -> QuerySet[WaitingEntry]:
    known = Q(player=None) | Q(player__in=families.known_to(user))
    return all_waiting().filter(entries.own_squad(user), known)


def new_answer(actor: User, place: Place, question: Question, value: str | bytes | bool) -> Answer:
    answer = Answer(question=question, wording=question.wording, given_by=actor, **queries.owner(place))
    if isinstance(value, bytes):
        uploads.keep(answer.file, value)
    elif isinstance(value, str):
        answer.text = value
    return answer


@transaction.atomic
def give(actor: User, place: Place, given: Given) -> None:
    """An empty value clears the answer that the actor could see, unless that is a portrait or a consent."""
    gate.lock(place.competition)
    if not type(place).objects.filter(pk=place.pk).exists():
        raise RefusalError(_("Something has changed while this page was open. Look at it again."))
    viewer, stored = Viewer(actor, place), {each.question_id: each for each in queries.answers_of(place)}
    if not viewer.may_answer:
        raise PermissionDenied
    for question, value in given.items():
        if old := stored.get(question.pk):
            is_cleared = value == "" and viewer.sees(old) and not old.file
            if not (viewer.may_replace(old) and (is_cleared or (value and value != old.text))):
                continue
            old.delete()
        if value:
            new_answer(actor, place, question, value).save()
    audit.record(actor, gettext_noop("Answered a competition's questions"), place)


def carry_over(former: Place, entry: Entry) -> None:
    answered = list(queries.answers_of(entry).values_list("question", flat=True))
    queries.answers_of(former).exclude(question__in=answered).update(entry=entry, waiting=None)


@jobs.schedule.register()
def delete_sensitive_answers() -> None:
    since = timezone.localdate() - SENSITIVE_KEPT_FOR
    recent = Section.objects.filter(competition=OuterRef("question__competition"), event__last_day__gt=since)
    Answer.objects.filter(~Exists(recent), question__is_sensitive=True).delete()

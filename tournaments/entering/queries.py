from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q, QuerySet

from federation.core.models import User
from tournaments.competitions.models import Competition, Entry, WaitingEntry
from tournaments.entering.models import Answer, Place, Question


def questions_of(competition: Competition) -> list[Question]:
    return list(Question.objects.filter(competition=competition, is_removed=False))


def owner(place: Place) -> dict[str, Place]:
    """The field of an answer that leads to this place."""
    return {"entry" if isinstance(place, Entry) else "waiting": place}


def answers_of(place: Place) -> QuerySet[Answer]:
    return Answer.objects.filter(**owner(place)).select_related("question")


def answers_by_place(places: Sequence[Place]) -> dict[Place, dict[int, Answer]]:
    """Each place's answers come by the question's primary key."""
    entries = {each.pk: each for each in places if isinstance(each, Entry)}
    waiting = {each.pk: each for each in places if isinstance(each, WaitingEntry)}
    found: dict[Place, dict[int, Answer]] = defaultdict(dict)
    for answer in Answer.objects.filter(Q(entry__in=entries) | Q(waiting__in=waiting)).select_related("question"):
        found[entries[answer.entry_id] if answer.entry_id else waiting[answer.waiting_id or 0]][answer.question_id] = (
            answer
        )
    return found


def portraits() -> QuerySet[Answer]:
    """These go on the passes. Arbiters see those, so a sensitive one stays off."""
    shown = Answer.objects.filter(question__is_sensitive=False, question__is_removed=False)
    return shown.exclude(file="").exclude(entry=None)


def lacking_answers(competition: Competition, places: Sequence[Place]) -> list[tuple[Place, list[Question]]]:
    required = [each for each in questions_of(competition) if each.is_required]
    given = answers_by_place(places) if required else {}
    found = ((place, [each for each in required if each.pk not in given[place]]) for place in places)
    return [(place, questions) for place, questions in found if questions]


def accounts_with_number(number: str) -> QuerySet[User]:
    return User.objects.filter(phone=number, is_active=True)

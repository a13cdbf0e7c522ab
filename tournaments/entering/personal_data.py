from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from federation.privacy.person import STAND_IN, Person
from federation.privacy.registry import PersonalData
from federation.privacy.sheets import DataSheet
from tournaments.competitions.models import Entry, WaitingEntry
from tournaments.competitions.personal_data import places_of
from tournaments.entering.models import Answer, ClaimCode, Question


def _answers(person: Person) -> QuerySet[Answer]:
    return Answer.objects.filter(Q(entry__in=places_of(person, Entry)) | Q(waiting__in=places_of(person, WaitingEntry)))


def holdings(person: Person) -> Iterator[DataSheet]:
    """Staff can download this copy, so it names a sensitive answer without giving it."""
    answers, hidden = list(_answers(person).select_related("question__competition")), _("Only the organiser sees this.")
    yield DataSheet(
        _("Answers"),
        [_("Competition"), _("Question"), _("Answer")],
        [
            [each.question.competition.name, each.wording, hidden if each.question.is_sensitive else each.in_words]
            for each in answers
        ],
        [("portrait.jpg", each.file) for each in answers if each.file and not each.question.is_sensitive],
    )


def erase(person: Person) -> None:
    _answers(person).delete()
    Answer.objects.filter(entry__name=STAND_IN).delete()  # A newcomer's entry may have lost its name already.
    ClaimCode.objects.filter(player__in=person.players).delete()


PERSONAL_DATA = PersonalData(
    models=(Question, Answer, ClaimCode), not_searched={Answer: ("file",)}, holdings=holdings, erase=erase
)

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import name_key
from tournaments.competitions.models import Competition
from tournaments.competitions.services import gate
from tournaments.competitions.services.competitions import require_organiser
from tournaments.entering.models import Question
from tournaments.entering.queries import questions_of

MAX_QUESTIONS = 30
FIELDS = ("kind", "label", "details", "options", "is_required", "is_sensitive", "is_removed")


@transaction.atomic
def save_question(actor: User, question: Question) -> None:
    require_organiser(actor, question.competition)
    gate.lock(question.competition)
    others = [] if question.is_removed else [each for each in questions_of(question.competition) if each != question]
    if len(others) >= MAX_QUESTIONS:
        raise RefusalError(_("A competition can have at most %s questions.") % MAX_QUESTIONS)
    if name_key(question.label) in (name_key(each.label) for each in others):
        raise RefusalError(_("The competition already asks this."))
    if question.kind == Question.Kind.CHOICE and (len(question.choices) < 2 or max(map(len, question.choices)) > 100):
        raise RefusalError(_("Give at least two choices, of at most 100 characters each."))
    if question.pk and question.answers.exists():
        stored = Question.objects.get(pk=question.pk)
        if stored.kind != question.kind or (stored.is_sensitive and not question.is_sensitive):
            raise RefusalError(_("It has answers, so its kind can't change, and a sensitive one stays sensitive."))
    audit.save(actor, gettext_noop("Saved a question"), question, FIELDS)


def copy_questions(original: Competition, competition: Competition) -> None:
    Question.objects.bulk_create(
        Question(competition=competition, **{name: getattr(each, name) for name in FIELDS})
        for each in questions_of(original)
    )

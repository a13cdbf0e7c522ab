from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.models.signals import post_delete
from django.dispatch import receiver

from federation.privacy.search import delete_on_commit
from tournaments.competitions.models import Competition, Entry
from tournaments.competitions.signals import competition_copied, entry_replaced
from tournaments.entering.models import Answer, Place
from tournaments.entering.services import answers, questions


@receiver(entry_replaced)
def carry_answers_over(former: Place, entry: Entry, **kwargs: Any) -> None:
    answers.carry_over(former, entry)


@receiver(competition_copied)
def copy_questions(original: Competition, competition: Competition, **kwargs: Any) -> None:
    questions.copy_questions(original, competition)


@receiver(post_delete, sender=Answer)
def delete_portrait(instance: Answer, **kwargs: Any) -> None:
    if name := instance.file.name:
        delete_on_commit(Path(settings.MEDIA_ROOT, name))

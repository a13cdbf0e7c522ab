"""A squad answers each question in a column of its table."""

from collections.abc import Mapping
from functools import partial

from django.utils.translation import gettext as _

from federation.core.models import User
from federation.core.names import name_key, tidy
from federation.core.tables.headers import header_key
from federation.imports.columns import Column
from federation.imports.rows import Row, Status
from tournaments.competitions.entry_lists import EntryList
from tournaments.competitions.models import Competition
from tournaments.competitions.signals import SquadColumns, squad_columns
from tournaments.entering import queries
from tournaments.entering.models import Answer, Place, Question
from tournaments.entering.services.answers import new_answer

ACCEPTS = {"是", "同意", "已同意", "接受", "已签", "√", "✓", "yes", "y", "true", "1"}
DECLINES = {"否", "不同意", "no", "n", "false", "0"}
MAX_TEXT = 500


def _read(question: Question, text: str) -> str | bool:
    if question.kind == Question.Kind.DECLARATION:
        if (word := text.strip().lower()) not in ACCEPTS | DECLINES:
            raise ValueError(_("Write “yes” or “no”."))
        return word in ACCEPTS
    if question.kind == Question.Kind.CHOICE:
        if found := next((each for each in question.choices if name_key(each) == name_key(text)), None):
            return found
        raise ValueError(_("Write one of these: %s.") % _(", ").join(question.choices))
    if len(text) > MAX_TEXT:
        raise ValueError(_("An answer can have at most %s characters.") % MAX_TEXT)
    return tidy(text)


class SquadAnswers:
    """A table that is sent again fills in what is missing, and changes no answer."""

    def __init__(self, actor: User, competition: Competition) -> None:
        self.actor, self.questions = actor, queries.questions_of(competition)
        taken = {header_key(text) for name, each in EntryList.fields.items() for text in (name, *each.spellings)}
        self.columns: dict[str, Column] = {}
        for number, question in enumerate(self.questions, 1):
            if question.kind != Question.Kind.PORTRAIT:
                heading = f"问题{number}{question}" if header_key(question.label) in taken else question.label
                column = self.columns[question.field_name] = Column(heading, (heading,), partial(_read, question))
                column.column_name = column.attribute = question.field_name

    def check(self, places: Mapping[Row, Place]) -> None:
        stored = queries.answers_by_place([each for each in places.values() if each.pk]) if self.questions else {}
        self._new: dict[Row, list[Question]] = {}
        for row, place in places.items() if self.questions else ():
            unanswered = [each for each in self.questions if not (place.pk and each.pk in stored[place])]
            self._new[row] = [each for each in unanswered if row.values.get(each.field_name)]
            if place.pk:  # The same player may be on two lines.
                stored[place] |= dict.fromkeys((each.pk for each in self._new[row]), Answer())
            if self._new[row] and row.status == Status.UNCHANGED:
                row.status = Status.CHANGED
            if lacking := [str(each) for each in unanswered if each.is_required and each not in self._new[row]]:
                row.remark(_("Still to be answered: %s.") % _(", ").join(lacking))

    def save(self, places: Mapping[Row, Place]) -> None:
        Answer.objects.bulk_create(
            new_answer(self.actor, places[row], question, row.values[question.field_name])
            for row, questions in self._new.items()
            for question in questions
        )


@squad_columns.register()
def answer_columns(actor: User, competition: Competition) -> SquadColumns:
    return SquadAnswers(actor, competition)

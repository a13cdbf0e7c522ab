"""The objects that routes_entering.txt names."""

from federation.core import uploads
from tests.pictures import photo
from tournaments.entering.models import Answer, Question


def objects(cast, found):
    entry, markup = found["entry"], found["section"].name
    asked = {"competition": entry.competition, "label": markup, "details": markup}
    Question.objects.create(**asked, kind="declaration")
    question = Question.objects.create(**asked | {"label": "照片"}, kind="portrait", is_sensitive=True)
    portrait = Answer(question=question, entry=entry, wording=markup, given_by=cast["player"])
    uploads.keep(portrait.file, photo())
    portrait.save()
    squads = found["squad_entry"]
    waiting = squads.section.waiting.create(
        competition=squads.competition, name=markup, sex="M", unit=squads.unit, club=squads.club, added_by=cast["coach"]
    )
    return {"question": question, "portrait": portrait, "waiting": waiting}

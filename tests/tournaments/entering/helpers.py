from datetime import date

from tournaments.competitions.models import SignupRequest
from tournaments.entering.models import Question
from tournaments.entering.services import entering, questions

PASSWORD = "long-river-42"


def ask(club, section, label, kind="text", **fields):
    question = Question(competition=section.competition, label=label, kind=kind, **fields)
    questions.save_question(club.organiser, question)
    return question


def enter_unverified(club, user, section, name="江小鱼", born=date(2014, 3, 9), given=None):
    child = SignupRequest(name=name, sex="F", birth_date=born, unit=club.world.host, guardian="江建华")
    return entering.enter(user, section, child, given)


def family_fields(**fields):
    return {"phone": "139 0000 1111", "password": PASSWORD, "guardian": "江建华", "consents": "on"} | fields

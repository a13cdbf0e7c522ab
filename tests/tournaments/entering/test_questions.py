import io
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from federation.audit.models import AuditEntry
from federation.core.errors import RefusalError
from federation.privacy.person import Person
from federation.privacy.services import erasure
from tests.club import pupil
from tests.forms import form_on
from tests.hall import coach_of, new_club
from tests.tournaments.entering.helpers import ask
from tests.world import text_of
from tournaments.competitions.importers import enter_squad
from tournaments.competitions.models import Entry
from tournaments.competitions.signals import competition_copied
from tournaments.entering import personal_data, queries
from tournaments.entering.models import Answer
from tournaments.entering.services import answers, entering, export, questions

CARD = "320102201403090021"


@pytest.fixture
def section(club):
    return club.announce()[0]


def test_a_consent_keeps_the_wording_that_was_shown(club, section, client_of):
    pledge = ask(club, section, "安全承诺", "declaration", details="家长负责接送。", is_required=True)
    early, late = (
        form_on(
            client_of(club.account(each)),
            path := f"/competitions/{section.competition_id}/enter/",
            f"{path}?player=P{each}",
        )
        for each in "AB"
    )
    early.post(**{pledge.field_name: "on"})
    pledge.details = "后果自负。"
    questions.save_question(club.organiser, pledge)
    assert "Something has changed" in text_of(late.post(**{pledge.field_name: "on"}))
    assert Answer.objects.get().wording == "安全承诺\n家长负责接送。"


def test_only_the_organiser_sees_a_sensitive_answer_and_only_for_30_days(club, section, client_of, time_machine):
    card, size, parent = (
        ask(club, section, "身份证号", is_sensitive=True),
        ask(club, section, "尺码"),
        club.account("A"),
    )
    parent.phone = "13900001111"
    parent.save()
    entry = entering.enter(parent, section, pupil("A"), {card: CARD, size: "XL码"})
    for user, sees in ((club.organiser, True), (club.officer, False)):
        table, page = str(export.entry_table(user, section.competition)), client_of(user).get(entry.get_absolute_url())
        assert (CARD in table, CARD in page.text, "XL码" in table, parent.phone in table) == (sees, sees, True, True)
    copy = str(next(personal_data.holdings(Person(pupil("A")))).rows)
    assert "XL码" in copy and CARD not in copy and CARD not in str(list(AuditEntry.objects.values()))
    assert AuditEntry.objects.filter(action="Downloaded the entries").count() == 2
    card.is_sensitive = False
    with pytest.raises(RefusalError, match="stays sensitive"):
        questions.save_question(club.organiser, card)
    for days, left in ((29, 2), (1, 1)):
        time_machine.move_to(timezone.now() + timedelta(days))
        answers.delete_sensitive_answers()
        assert Answer.objects.count() == left


def test_a_squad_answers_by_column_and_adds_the_rest_later(club, section):
    ask(club, section, "尺码", "choice", options="130\n140", is_required=True)
    ask(club, section, "安全承诺", "declaration")
    coach, competition = coach_of(club.world, new_club(club.world, "金陵棋社")), section.competition
    table = "姓名,性别,尺码,安全承诺\n纪云舒,女,140,是\n裴知远,男,%s,否\n娄小川,男,999,是"
    rows = enter_squad(coach, competition, table % "")
    assert [row.status for row in rows] == ["added", "added", "refused"] and "尺码" in rows[1].remarks[0]
    assert [each.name for each, _asked in queries.lacking_answers(competition, Entry.objects.all())] == ["裴知远"]
    assert [row.status for row in enter_squad(coach, competition, table % "130")] == ["unchanged", "changed", "refused"]
    assert sorted(Answer.objects.values_list("text", flat=True)) == ["", "130", "140"]


def test_a_squads_example_file_has_a_column_for_each_question(club, section, client_of):
    ask(club, section, "尺码")
    example = client_of(club.organiser).get(reverse("squad", args=[section.competition_id]), {"example": "csv"})
    assert example.getvalue().decode().splitlines()[0].endswith(",尺码")


@pytest.mark.slow
def test_a_portrait_is_small_and_goes_with_an_erasure(club, section, client_of, django_capture_on_commit_callbacks):
    face, parent, file = ask(club, section, "照片", "portrait"), club.account("A"), io.BytesIO()
    Image.frombytes("RGB", (600, 800), Random(1).randbytes(600 * 800 * 3)).save(file, "PNG")
    entry = entering.enter(parent, section, pupil("A"))
    client_of(parent).post(entry.get_absolute_url(), {face.field_name: SimpleUploadedFile("a.png", file.getvalue())})
    stored = Path(Answer.objects.get().file.path)
    assert stored.stat().st_size < 500_000
    with django_capture_on_commit_callbacks(execute=True):
        erasure.erase(club.world.admin, pupil("A"), "家长要求")
    assert not Answer.objects.exists() and not stored.exists()


def test_questions_are_copied_with_the_competition(club, section):
    ask(club, section, "尺码", is_required=True)
    ask(club, section, "旧问题", is_removed=True)
    copy = club.announce()[0].competition
    competition_copied.send(None, actor=club.organiser, original=section.competition, competition=copy, sections={})
    assert [(each.label, each.is_required) for each in queries.questions_of(copy)] == [("尺码", True)]

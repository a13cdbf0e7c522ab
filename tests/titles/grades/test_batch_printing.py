"""A large competition, from its results to one PDF."""

import io
from itertools import product
from random import Random

import pytest
from PIL import Image
from pypdf import PdfReader

from federation.jobs import services as jobs
from federation.jobs.printing import path_of
from federation.register.models import Club, Player
from ratings.national.engine.records import System
from tests.club import title
from tests.world import load
from titles.certificates import grade_design
from titles.certificates.models import Certificate
from titles.grades.models import CertificateBatch
from titles.grades.services import decisions, printing, proposals
from tournaments.formats.reading import Reading
from tournaments.formats.workbook import write_workbook
from tournaments.reports.assessment.checks import assess
from tournaments.reports.demo.play import invent
from tournaments.reports.services import approval, drafts, workflow

NAMES = [
    "".join(parts)
    for parts in product(["赵", "钱", "孙", "李", "周", "欧阳"], ["", *"子思雨一若明"], "涵轩桐然宁航悦辰")
]
CHILDREN, SECTIONS, ROUNDS = 312, 3, 7


def play(club, event, children):
    draft = invent(System.SWISS, children, {child.pk: 1000 for child in children}, ROUNDS, Random(1))
    upload = drafts.receive_upload(club.organiser, event, "成绩表.xlsx", write_workbook(draft))
    report = drafts.use_upload(club.organiser, upload, Reading(draft, (), (), "", ""))
    workflow.sign(club.organiser, report, report.edits)
    report.refresh_from_db()
    approval.approve(club.officer, report, assess(report).checksum)


@pytest.mark.full
@pytest.mark.slow
def test_three_hundred_certificates_come_club_by_club(club, world, tmp_path):
    load("players", "id,name,sex,unit\n" + "\n".join(f"K{no},{NAMES[no]},M,江苏" for no in range(CHILDREN)))
    children = list(Player.objects.filter(public_id__startswith="K").select_related("unit").order_by("pk"))
    for first, name in enumerate(("甲校", "乙校")):
        school = Club.objects.create(name=name, key=name, unit=world.host)
        Player.objects.filter(pk__in=[child.pk for child in children[first::2]]).update(club=school)
    events = [section.event for section in club.announce(*[(None, "grade-1")] * SECTIONS, rounds=ROUNDS)]
    proposals.set_ceiling(club.officer, events[0], title("grade-1"))
    for first, event in enumerate(events):
        event.refresh_from_db()
        play(club, event, children[first::SECTIONS])

    picture = io.BytesIO()
    Image.effect_noise((600, 600), 60).save(picture, "PNG")
    printing.save_design(
        world.title_officer, grade_design.design_in_force(), dict.fromkeys(("logo", "seal"), picture.getvalue())
    )

    count = decisions.award_all(world.title_officer, events)
    batch = printing.start(world.title_officer, CertificateBatch(event=events[0], order="club"))
    jobs.run(printing.job_of(batch).pk)

    batch.refresh_from_db()
    (tmp_path / "certificates.pdf").write_bytes(pdf := path_of(batch.file_key).read_bytes())
    pages, issued = PdfReader(io.BytesIO(pdf)).pages, list(Certificate.objects.order_by("number"))
    assert len(pages) == len(issued) == count >= 300
    for page, certificate in zip(pages, issued, strict=True):
        text = "".join(page.extract_text().split())
        assert certificate.number in text and f"授予{certificate.name}象棋" in text
    assert len(pdf) < 5 * 2**20  # the pictures are in it once
    schools = [certificate.player.club.name for certificate in issued]
    half = schools.count("乙校")
    assert schools == sorted(schools) and batch.piles == [["乙校", 1, half], ["甲校", half + 1, count]]

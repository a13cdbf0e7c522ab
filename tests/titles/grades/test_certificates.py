import io
import os
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image
from pypdf import PdfReader

from federation.imports.running import import_file
from federation.jobs import services as jobs
from federation.jobs.printing import forget_old, path_of
from federation.register.models import Player
from ratings.pools.models import Profile
from tests.club import pupil, title
from tests.importing import confirm, import_through, preview_of
from tests.titles.grades.events import hold
from tests.world import run, text_of
from titles.certificates.models import Certificate
from titles.grades.importers import GradeImporter
from titles.grades.models import CertificateBatch
from titles.grades.services import printing

DESIGN = {"heading": "等级证书", "wording": "{姓名}在{赛事}中获得{称号}", "prefix": "苏字第", "digits": 4}
DESIGN |= {"first_number": 120, "shift_right": 0, "shift_down": 0}


@pytest.fixture
def officer(world, client_of):
    return client_of(world.title_officer)


@pytest.fixture
def print_all(club, officer):
    event = hold(club)
    run("award_promotions", "G1")

    def pages(**options):
        officer.post(reverse("print_certificates", args=[event.pk]), {"order": "group"} | options)
        batch = CertificateBatch.objects.first()
        jobs.run(printing.job_of(batch).pk)
        pdf = officer.get(reverse("certificate_batch_file", args=[batch.pk])).getvalue()
        return ["".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]

    return pages


def test_a_batch_is_kept_for_a_day_like_any_long_pdf(print_all, officer):
    print_all()
    batch = CertificateBatch.objects.get()
    page, url = (reverse(name, args=[batch.pk]) for name in ("certificate_batch", "certificate_batch_file"))
    forget_old()
    assert url in officer.get(page).text
    os.utime(path_of(batch.file_key), (0, 0))
    forget_old()
    assert url not in officer.get(page).text and officer.get(url).status_code == 404


def test_an_unprintable_name_stops_nothing_and_uses_no_number(print_all, officer, client):
    Player.objects.filter(public_id="PA").update(name="安小\ue863")
    first = print_all()
    assert len(first) == 3 and "经审核，授予白思远象棋二级棋士称号，特发此证" in first[0]
    assert "U+E863" in text_of(officer.get(reverse("certificate_batch", args=[CertificateBatch.objects.get().pk])))
    Player.objects.filter(public_id="PA").update(name="安小满")
    assert set(first) < set(print_all(order="club"))
    numbers = list(Certificate.objects.order_by("pk").values_list("number", flat=True))
    assert [number[-5:] for number in numbers] == ["00001", "00002", "00003", "00004"]
    page = text_of(client.get(reverse("certificate", args=[numbers[-1]])))
    assert all(words in page for words in ("genuine", "安小满", "棋社赛G1", "2024-03-10"))


@pytest.mark.slow
def test_the_federation_sets_the_wording_the_seal_and_the_numbers(print_all, officer):
    url, seal = reverse("certificate_design"), io.BytesIO()
    Image.new("RGBA", (80, 60), "red").save(seal, "PNG")
    assert "The wording needs" in text_of(officer.post(url, DESIGN | {"wording": "授予{名字}"}))
    refused = text_of(officer.post(url, DESIGN | {"new_seal": SimpleUploadedFile("a.png", b"text")}))
    assert "not a photo" in refused and "Choose it again" in refused
    officer.post(url, DESIGN | {"new_seal": SimpleUploadedFile("seal.png", seal.getvalue())})
    whole, bare = print_all()[0], print_all(text_only="on")[0]
    assert all(words in whole for words in ("等级证书", "白思远在棋社赛G1中获得二级棋士", "苏字第0120"))
    assert whole.replace("等级证书", "") == bare


def test_earlier_awards_keep_their_days_and_numbers(club, officer, client):
    lines = "编号,姓名,单位,等级,授予日期,证书编号\nPF,,,十四级,2023年5月1日,苏象2023-07\n,高望舒,山东,十三级,,"
    form, url = {"basis": "test", "day": "2024-01-06", "text": lines, "reason": "考级"}, reverse("record_grades")
    refused = text_of(preview_of(officer, url, **form | {"text": lines + "\nPA,别人,,五级,,"}))
    assert "The ID PA is that of" in refused and "Import these rows" not in refused
    assert "高望舒" in text_of(preview_of(officer, url, **form)) and not pupil("G").awards.exists()
    assert "Added 2" in text_of(import_through(officer, url, **form))
    assert preview_of(officer, url, **form).context["outcome"].counts == {"unchanged": 2}
    assert pupil("F").awards.get(title=title("grade-14")).awarded_on == date(2023, 5, 1)
    assert pupil("G").awards.get().awarded_on == date(2024, 1, 6)
    assert "冯乐童" in text_of(client.get("/titles/certificates/", {"q": "苏象２０２３-07"}, follow=True))


def test_a_grade_from_before_the_players_birth_is_refused(club, officer):
    Player.objects.filter(public_id="PF").update(birth_date=date(2016, 1, 1))
    form = {"basis": "test", "text": "编号,等级,授予日期\nPF,十四级,17 Feb 2012", "reason": "考级"}
    assert "not yet born" in text_of(preview_of(officer, reverse("record_grades"), **form))


def test_a_previewed_file_is_saved_without_choosing_it_again(club, officer):
    file = SimpleUploadedFile("考级.csv", "编号,等级\nPF,十四级".encode("gbk"))
    form, url = {"basis": "test", "day": "2024-01-06", "reason": "考级"}, reverse("record_grades")
    preview = preview_of(officer, url, file=file, **form)
    assert "Added 1" in text_of(confirm(officer, preview))
    assert "no longer kept" in officer.post(preview.request["PATH_INFO"]).text


@pytest.mark.slow
def test_1100_grades_take_few_queries(world, django_assert_max_num_queries):
    numbers = range(1100)
    new = (Player(public_id=f"K{n}", name=f"K{n}", name_key=f"k{n}", sex="M", unit=world.host) for n in numbers)
    Profile.objects.bulk_create(
        Profile(player=each, source=Profile.Source.NONE) for each in Player.objects.bulk_create(new)
    )
    lines = ["id,grade,date,certificate", *(f"K{n},grade-{n % 9 + 1},2023-05-01,N{n}" for n in numbers)]
    with django_assert_max_num_queries(170):
        outcome = import_file(GradeImporter(world.title_officer, basis="test"), "\n".join(lines).encode())
    assert outcome.counts == {"added": 1100} and Certificate.objects.count() == 1100
    assert Profile.objects.get(player__public_id="K2").start == 1650 and run("verify")[1]


@pytest.mark.slow
def test_a_withdrawn_grade_has_no_certificate_and_can_be_earned_again(club, print_all, officer, client):
    assert len(print_all()) == 4
    held = Certificate.objects.get(name="安小满")
    run("withdraw_title", "PA", "grade-4", "--on", "2024-04-01", "--reason", "代赛")
    assert "withdrawn on 2024-04-01" in text_of(client.get(held.get_absolute_url()))
    assert len(print_all()) == 3
    again = officer.post(reverse("issue_certificate", args=["title", held.award_id]), follow=True)
    assert "no longer stands" in text_of(again)
    hold(club, code="G2", day=date(2024, 5, 1))
    run("award_promotions", "G2")
    assert pupil("A").awards.get(title=title("grade-4"), withdrawn_on=None).awarded_on == date(2024, 5, 1)


def test_a_certificate_says_that_its_name_has_been_corrected(print_all, client):
    print_all()
    url = Certificate.objects.get(name="安小满").get_absolute_url()
    Player.objects.filter(public_id="PA").update(name="安晓满")
    page = text_of(client.get(url))
    assert "genuine and stands" not in page and "The name on record is 安晓满" in page
    Player.objects.filter(public_id="PA").update(is_hidden=True)
    page = text_of(client.get(url))
    assert "has since been corrected" in page and "晓满" not in page

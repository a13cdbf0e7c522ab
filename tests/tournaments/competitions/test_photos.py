import io
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core import photos, uploads
from federation.core.errors import RefusalError
from federation.site.models import Federation
from tests import old_models
from tests.forms import form_on
from tests.pictures import HEIC, grey_jpeg, is_clean_and_upright, photo
from tests.world import PASSWORD, text_of
from tournaments.competitions.models import Competition, SignupRequest


@pytest.fixture
def stored(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return lambda: [path.read_bytes() for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


@pytest.fixture
def sign_up(world, client, stored):
    def post(data):
        form = {"username": "jiang", "password1": PASSWORD, "password2": PASSWORD, "name": "江大鱼", "sex": "F"}
        form |= {"birth_date": "2001-05-21", "unit": world.host.pk, "file": SimpleUploadedFile("photo", data)}
        return text_of(client.post("/open/join/", form, follow=True))

    return post


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_a_photo_is_kept_upright_without_its_metadata(sign_up, stored, client, kind):
    sign_up(photo(kind))
    served = client.get(reverse("grade_file", args=[SignupRequest.objects.get().pk]))
    assert is_clean_and_upright(served.content) and served["Content-Type"] == "image/jpeg"
    assert stored() == [served.content]


def test_a_withdrawn_photo_is_deleted(sign_up, stored, client, django_capture_on_commit_callbacks):
    sign_up(photo())
    key = SignupRequest.objects.get().pk
    with django_capture_on_commit_callbacks(execute=True):
        client.post(reverse("take_back_grade", args=[key]))
    assert client.get(reverse("grade_file", args=[key])).status_code == 404 and stored() == []


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_a_truncated_photo_is_refused(sign_up, stored, kind):
    whole = photo(kind, (640, 480))
    assert "damaged or incomplete" in sign_up(whole[: len(whole) * 2 // 3])
    assert not SignupRequest.objects.exists() and stored() == []


def test_a_heic_photo_is_refused_undecoded_with_what_to_do(sign_up):
    assert "Send a screenshot of it" in sign_up(HEIC)
    assert "HEIF" not in Image.registered_extensions().values()


def test_a_photo_of_200_million_pixels_is_accepted(sign_up):
    sign_up(grey_jpeg(16320, 12240) + bytes(40 * 2**20))
    kept = Image.open(io.BytesIO(uploads.content(SignupRequest.objects.get().file)))
    assert 2_400_000 < kept.width * kept.height <= 2_500_000 and kept.getpixel((9, kept.height - 1)) == (128, 128, 128)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It reads the peak of memory from /proc.")
def test_a_photo_of_200_million_pixels_takes_modest_memory():
    program = "import sys; from federation.core.photos import as_jpeg; as_jpeg(sys.stdin.buffer.read())"
    program += "; print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    done = subprocess.run([sys.executable, "-c", program], input=grey_jpeg(16320, 12240), capture_output=True)
    assert int(done.stdout) < 250 * 1024


@pytest.mark.parametrize("kind", ["progressive", "a scan for each colour", "AVIF"])
def test_a_picture_that_must_be_decoded_whole_has_a_lower_limit(monkeypatch, kind):
    monkeypatch.setattr(photos, "MAX_WHOLE_PIXELS", 1000)
    plain = photo()
    scan = plain.rindex(b"\xff\xda")
    samples = {"progressive": photo(progressive=True), "AVIF": photo("AVIF")}
    samples["a scan for each colour"] = plain[:scan] + bytes.fromhex("ffda0008010100003f00") + plain[scan + 14 :]
    assert is_clean_and_upright(photos.as_jpeg(plain))
    with pytest.raises(RefusalError, match="million pixels"):
        photos.as_jpeg(samples[kind])


def test_a_logo_and_the_regulations_lose_their_metadata_too(club, client, client_of):
    (section,) = club.announce()
    client_of(club.officer).post("/desk/site/", {"new_logo": SimpleUploadedFile("a.jpg", photo())})
    form = form_on(client_of(club.organiser), f"{section.competition.desk_url}change/")
    form.post(attachment=SimpleUploadedFile("规程.png", photo("PNG")))
    served = [
        client.get(path).getvalue() for path in ("/logo/", f"{section.competition.get_absolute_url()}regulations/")
    ]
    assert all(map(is_clean_and_upright, served)) and list(map(photos.format_of, served)) == ["JPEG", "PNG"]


def test_the_upgrade_cleans_stored_photos_and_deletes_withdrawn_ones(club, stored, django_capture_on_commit_callbacks):
    user, large = club.account("A"), photo(size=(640, 480))
    files = {"waiting": photo(), "refused": photo("PNG"), "withdrawn": photo(), "cut": large[:-900], "pdf": b"%PDF-1"}
    for name, data in (files | {"lost": photo(), "only tags": large[:300]}).items():
        state = "refused" if name in ("refused", "withdrawn") else "waiting"
        row = SignupRequest(user=user, name=name, unit=club.world.host, state=state)
        uploads.keep(row.file, data)
        row.save()
        audit.record(user if name == "withdrawn" else club.officer, "Refused or took back a grade certificate", row)
    Path(SignupRequest.objects.get(name="lost").file.path).unlink()
    for row, field in ((Federation.objects.get(), "logo"), (club.announce()[0].competition, "attachment")):
        uploads.keep(getattr(row, field), photo())
        row.save()
    AuditEntry._base_manager.filter(subject_type="clubs.signuprequest").update(subject_type="clubs.certificate")
    with django_capture_on_commit_callbacks(execute=True):
        import_module("tournaments.competitions.migrations.0006_photos_without_metadata").clean_photos(old_models, None)
    now = {row.name: uploads.content(row.file) for row in SignupRequest.objects.exclude(name="lost") if row.file}
    others = [uploads.content(each) for each in (Federation.objects.get().logo, Competition.objects.get().attachment)]
    assert sorted(stored()) == sorted([*now.values(), *others]) and "withdrawn" not in now
    assert all(map(is_clean_and_upright, [now["waiting"], now["refused"], *others]))
    assert is_clean_and_upright(now["cut"], (480, 640)) and (now["pdf"], now["only tags"]) == (b"%PDF-1", b"")


def test_even_a_noisy_photo_is_stored_under_500_kb():
    file = io.BytesIO()
    Image.effect_noise((2000, 1500), 80).convert("RGB").save(file, "JPEG", quality=95)
    stored = photos.as_jpeg(file.getvalue())
    assert len(stored) < 500_000 < len(file.getvalue()) and Image.open(io.BytesIO(stored)).width > 900

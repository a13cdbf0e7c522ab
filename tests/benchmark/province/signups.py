"""Parents enter their children within two minutes, from one school's network, each with a certificate's photo."""

import io
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image, ImageChops

from federation.register.models import Title, Unit
from tests.benchmark.province.browser import Browser
from tests.benchmark.province.serving import serve
from tests.benchmark.province.targets import Targets, p95
from tournaments.entering.queries import questions_of

WITHIN_SECONDS, LARGEST_PHOTO = 120, 500_000


def _photo():
    """It has a camera's grain, and is as large as photo.js leaves it."""
    script = Path(finders.find("dengji/photo.js")).read_text()
    pixels, quality = (float(re.search(rf"\b{name} = ([\d.]+)", script)[1]) for name in ("MAX_PIXELS", "QUALITY"))
    size = (int((pixels * 4 / 3) ** 0.5), int((pixels * 3 / 4) ** 0.5))
    shapes = Image.merge("RGB", [Image.effect_noise((160, 120), 40).resize(size) for _colour in "RGB"])
    file = io.BytesIO()
    ImageChops.add(shapes, Image.effect_noise(size, 4).convert("RGB"), offset=-128).save(
        file, "JPEG", quality=round(100 * quality)
    )
    return file.getvalue()


def run(province):
    size, competition, photo = province.size, province.coming, _photo()
    units, grade = dict(Unit.objects.values_list("name", "pk")), Title.objects.get(code="grade-16").pk
    answers = {"section": competition.sections.last().pk, questions_of(competition)[0].field_name: "沈老师"}

    def sign_up(number, name, sex, born, unit):
        """It gives the times of the first page and of both steps."""
        browser = Browser(port)
        first = browser.visit(competition.get_absolute_url())
        child = {"name": name, "sex": "M" if sex == "男" else "F", "birth_date": born, "unit": units[unit]}
        family = {"phone": f"139{number:08}", "password": f"qizi-{number}-lantern", "guardian": "家长"}
        form = browser.form_on(browser.visit(reverse("enter", args=[competition.pk])))
        second = form.post(**child, **family, grade=grade, consents="on")
        file = SimpleUploadedFile("certificate.jpg", photo + str(number).encode())
        return first.seconds, second.seconds, browser.form_on(second).post(**answers, certificate=file).seconds

    with serve() as port, ThreadPoolExecutor(size.parents) as threads:
        Browser(port).get(competition.get_absolute_url())
        parents = []
        for number in range(size.parents):
            parents.append(threads.submit(sign_up, number, *province.newcomer()))
            time.sleep(WITHIN_SECONDS * size.pace / size.parents)
        done = [each.result() for each in parents if not each.exception()] or parents[0].result()
    stored = [entry.signup.file.size for entry in competition.entries.exclude(signup=None).select_related("signup")]
    usual, cut_off, targets = max(map(p95, zip(*done, strict=True))), size.parents - len(stored), Targets()
    targets.row(
        f"{size.parents} parents sign up with a photo in {WITHIN_SECONDS * size.pace:.0f} s",
        f"95% of the slowest step under {usual:.2f} s; {max(stored) / 1000:.0f} KB a photo; {cut_off} cut off",
        f"{targets.scaled(3):.1f} s; {LARGEST_PHOTO // 1000} KB; nobody",
        usual < targets.scaled(3) and max(stored) < LARGEST_PHOTO and not cut_off,
    )

import io

import pytest
from django.urls import reverse
from pypdf import PdfReader

from federation.core.photos import as_jpeg
from federation.jobs.printing import as_pdf
from tests.club import PNG, pupil
from tests.tournaments.entering.helpers import ask
from tournaments.entering.services import entering
from tournaments.printouts.documents import passes_document


@pytest.mark.slow
@pytest.mark.parametrize("is_sensitive", [False, True])
def test_a_portrait_is_on_the_pass_unless_it_is_sensitive(club, client_of, is_sensitive):
    section, user = club.announce()[0], club.account("A")
    photo = ask(club, section, "照片", "portrait", is_sensitive=is_sensitive)
    entry = entering.enter(user, section, pupil("A"), {photo: as_jpeg(PNG)})
    page = client_of(user).get(reverse("entry_pass", args=[entry.pk])).content.decode()
    (printed,) = PdfReader(io.BytesIO(as_pdf(passes_document(section.competition, [section], "")))).pages
    assert ("/portraits/" in page, bool(printed.images)) == (not is_sensitive, not is_sensitive)

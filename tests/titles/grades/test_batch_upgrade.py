import sqlite3
from contextlib import closing

import pytest

from tests.processes.installation import Installation

CREATE = """
user = User.objects.create(username="officer")
days = {"first_day": "2024-03-01", "last_day": "2024-03-01"}
event = Event.objects.create(code="G1", name="定级赛", host=Unit.objects.first(), applicant=user, **days)
CertificateBatch.objects.create(event=event, created_by=user)
"""
READ = """
from federation.jobs.printing import path_of
print(path_of(CertificateBatch.objects.get().file_key).read_text())
"""


@pytest.mark.full
@pytest.mark.slow
def test_a_batch_keeps_its_pdf_through_the_upgrade(tmp_path):
    (site := Installation(tmp_path / "site")).migrate()
    site.output("shell", "-c", CREATE)
    site.output("migrate", "titles", "0010")
    (old := site.home / "uploads" / "certificates" / "old").parent.mkdir(parents=True)
    old.write_text("%PDF-1.7")
    with closing(sqlite3.connect(site.home / "dengji.sqlite3")) as database, database:
        database.execute("UPDATE titles_certificatebatch SET file = 'certificates/old'")
    site.output("migrate")
    assert "%PDF-1.7" in site.output("shell", "-c", READ) and not old.exists()

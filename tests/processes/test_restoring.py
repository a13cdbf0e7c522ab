"""What `restore` checks, and what it does about people who were erased after the backup."""

import json
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.processes.installation import Installation

pytestmark = [pytest.mark.slow, pytest.mark.any_database]
NAME, LIST = "秦朗谦", "erased-ids.csv"
ERASE = ("erase_player", "00004", "--name", NAME, "--reason", "本人来函")


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """This site has made a backup while a job ran, as at night, and has then erased a player while it was open."""
    site = Installation(tmp_path_factory.mktemp("site"))
    site.load_opening_list()
    (site.home / "players.csv").unlink()
    (site.home / "backups").mkdir()
    with closing(sqlite3.connect(site.home / "dengji.sqlite3", isolation_level=None)) as database:
        database.execute("UPDATE federation_job SET state = 'running', available_at = '2999-01-01'")
        assert database.total_changes
        site.output("backup", site.home / "backups" / "before.zip")
        database.execute("UPDATE federation_job SET state = 'done'")
        # Whether SQLite overwrites what it frees depends on how it was built.
        database.execute("PRAGMA secure_delete = OFF")
        database.executescript(f"CREATE TABLE old AS SELECT '{NAME * 99_000}' AS name; DROP TABLE old")
        site.output(*ERASE)
        yield site


@pytest.fixture
def archive(backed_up, tmp_path):
    return shutil.copytree(backed_up.home / "backups", tmp_path / "copied") / "before.zip"


@pytest.fixture
def new(tmp_path):
    site = Installation(tmp_path / "new")
    site.migrate()  # which is much quicker than a restore's migrating step by step
    return site


def restore(site, archive):
    done = site.run("restore", archive)
    assert done.returncode == 0, done.stderr
    return done.stderr


def files_with_the_name(site):
    files = (path for path in site.home.rglob("*") if path.is_file() and path.suffix != ".zip")
    return [path.name for path in files if NAME.encode() in path.read_bytes()]


def name_in(site):
    return site.query("SELECT name FROM federation_player WHERE public_id = '00004'")[0][0]


def rewrite(archive, change):
    with ZipFile(archive) as source:
        members = {name: source.read(name) for name in source.namelist()}
    change(members)
    with ZipFile(archive, "w") as target:
        for name, data in members.items():
            target.writestr(name, data)


def test_an_erased_name_is_in_neither_free_pages_nor_the_write_ahead_log(backed_up):
    assert (backed_up.home / "dengji.sqlite3-wal").exists() and files_with_the_name(backed_up) == []


def test_restoring_an_earlier_backup_erases_the_person_again(archive, new):
    assert "erased again: 00004" in restore(new, archive)
    assert name_in(new) == "已删除" and files_with_the_name(new) == [] and "verified" in new.output("verify")
    lists = [(folder / LIST).read_text().splitlines() for folder in (archive.parent, new.home / "backups")]
    assert [len(lines) for lines in lists] == [2, 2] and len({lines[1].rpartition(",")[0] for lines in lists}) == 1


@pytest.mark.full
def test_a_restore_warns_if_it_has_no_list_and_refuses_a_damaged_one(archive, new):
    (listed := archive.parent / LIST).write_bytes(listed.read_bytes()[:-30])
    assert f"{LIST}, is damaged" in new.run("restore", archive).stderr
    listed.unlink()
    assert f"no {LIST} beside the backup" in restore(new, archive) and name_in(new) == NAME


@pytest.mark.full
@pytest.mark.parametrize(
    ("column", "value", "warning"),
    [(0, "0123456789abcdef", "another secret key"), (3, "2020-01-01T00:00:00+00:00", "erase by hand: 00004")],
    ids=["another federation's list", "an ID that was issued again"],
)
def test_somebody_else_with_a_listed_id_is_not_erased(archive, new, column, value, warning):
    header, row = (line.split(",") for line in (archive.parent / LIST).read_text().splitlines())
    row[column] = value
    (archive.parent / LIST).write_text(f"{','.join(header)}\n{','.join(row)}\n")
    assert warning in restore(new, archive) and name_in(new) == NAME


def test_an_archive_with_a_missing_changed_or_added_file_is_refused(archive, new):
    damaged = ["tables/federation_player.tsv", "uploads/added"]

    def damage(members):
        damaged.append(next(name for name in members if name.startswith("uploads/")))
        members[damaged[0]] = members[damaged[0]].replace(NAME.encode(), "别人".encode())
        members[damaged[1]] = members.pop(damaged[2])

    rewrite(archive, damage)
    refused = new.run("restore", archive)
    assert refused.returncode == 1 and sorted(refused.stderr.split()[-3:]) == sorted(damaged)
    assert new.query("SELECT id FROM federation_player") == []


@pytest.mark.full
def test_uploads_missing_from_an_older_archive_are_reported(archive, new):
    uploads = []

    def make_older(members):
        manifest = json.loads(members["manifest.json"]) | {"format": 1}
        manifest.pop("checksums", None)
        members["manifest.json"] = json.dumps(manifest)
        uploads.extend(name for name in members if name.startswith("uploads/"))
        for name in uploads:
            del members[name]

    rewrite(archive, make_older)
    said = restore(new, archive)
    assert "has no checksums" in said and f"missing from the backup: 1\n  {uploads[0].removeprefix('uploads/')}" in said

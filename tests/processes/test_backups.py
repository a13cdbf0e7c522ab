import stat
from zipfile import ZipFile

import pytest

from tests.processes.installation import Installation, eventually, scene
from tests.processes.tripwire import Tripwire

pytestmark = pytest.mark.faults


def contents(site):
    """Logins and throttling are left behind, and the audit log gains the backup and the restore."""
    left_out = ('"sessions.session"', '"federation.throttledtry"', '"subject_type": "backup"')
    rows = [row for row in site.output(*scene("dump()")).splitlines() if not any(word in row for word in left_out)]
    files = (site.home / "uploads").rglob("*")
    uploads = {path.relative_to(site.home): path.read_bytes() for path in files if path.is_file()}
    return rows, uploads, (site.home / "secret-key").read_text()


def test_the_demo_goes_from_sqlite_to_postgresql_and_back_unchanged(site_on, tmp_path, postgresql):
    first, last = site_on("empty"), site_on("empty")
    middle = Installation(tmp_path / "middle", DATABASE_URL=postgresql.new_database())
    first.output(*scene("load_demo()"))
    original = contents(first)
    assert len(original[0]) > 5000 and original[1]
    for source, target in ((first, middle), (middle, last)):
        source.output("backup", archive := source.home / "backup.zip")
        assert stat.S_IMODE(archive.stat().st_mode) == 0o600
        target.output("restore", archive)
        assert contents(target) == original
        assert target.output("verify").count("verified") >= 9


@pytest.mark.parametrize("stack", ["sqlite", "postgresql"])
def test_a_backup_holds_one_moment_while_the_site_goes_on(site_on, tmp_path, undisturbed, stack):
    site = site_on(stack)
    before, under_way = (
        contents(site)[0],
        Tripwire(site.home, "federation.operations.backups.writing.Meter.add", "back_up"),
    )
    with site.process("manage", "backup", tmp_path / "backup.zip", tripwire=under_way) as backup:
        site.output(*scene("approve('rating')"))
        site.output("close_period", "2025-07", "--publish")
        assert not (tmp_path / "backup.zip").exists()
        under_way.release()
        assert backup.wait(60) == 0
    restored = site_on("empty")
    restored.output("restore", tmp_path / "backup.zip")
    assert contents(restored)[0] == before
    restored.output("close_period", "2025-07", "--publish")
    assert restored.published() == undisturbed["close"]


@pytest.mark.parametrize("stack", ["sqlite", "postgresql"])
def test_memory_does_not_grow_with_the_database(site_on, tmp_path, postgresql, stack):
    site = site_on(stack)
    copy = site_on("empty") if stack == "sqlite" else Installation(tmp_path, DATABASE_URL=postgresql.new_database())
    site.output(*scene("fill_audit_log(megabytes=128)"))
    for installation, command in ((site, "backup"), (copy, "restore")):
        megabytes = installation.output(*scene(f"memory_taken_by('{command}', '{tmp_path / 'big.zip'}')"))
        assert int(megabytes) < 64, command
    total = "SELECT sum(length(reason)) FROM federation_auditentry"
    assert copy.query(total) == site.query(total) >= [(128 * 2**20,)]


def test_refusals_change_nothing(site_on, tmp_path):
    site, empty = site_on("sqlite"), site_on("empty")
    site.output("backup", whole := tmp_path / "whole.zip")
    assert "never overwrites" in site.run("backup", whole).stderr
    assert "can't be written" in site.run("backup", tmp_path / "absent" / "backup.zip").stderr
    assert "holds data" in site.run("restore", whole).stderr

    def altered(name, change):
        with ZipFile(whole) as source, ZipFile(path := tmp_path / "altered.zip", "w") as target:
            for each in source.namelist():
                target.writestr(each, change(source.read(each)) if each == name else source.read(each))
        return path

    (cut := tmp_path / "cut.zip").write_bytes(whole.read_bytes()[:-100])
    assert "is damaged" in empty.run("restore", cut).stderr
    newer = altered("manifest.json", lambda text: text.replace(b"0002_defaults", b"9999_future"))
    assert "Upgrade first" in empty.run("restore", newer).stderr
    short = altered("tables/ratings_listentry.tsv", lambda text: text.partition(b"\n")[2])
    assert "is damaged" in empty.run("restore", short).stderr
    assert empty.query("SELECT id FROM federation_player") == [] and not (empty.home / "uploads").exists()
    empty.output("restore", whole)
    assert empty.published() == site.published()


def test_an_older_versions_backup_is_upgraded(site_on, tmp_path):
    old, new = site_on("sqlite"), Installation(tmp_path / "new")
    old.output("migrate", "otp_totp", "0002")  # which has fewer columns
    old.output("backup", tmp_path / "old.zip")
    new.output("restore", tmp_path / "old.zip")
    assert new.query("SELECT last_used_at FROM otp_totp_totpdevice") == [(None,)]
    assert new.published() == old.published()


def test_the_nightly_backup_keeps_the_newest_and_no_other_file_is_touched(site_on):
    site = site_on("sqlite", DENGJI_BACKUPS_KEPT="2")
    (folder := site.home / "backups").mkdir()
    for name in ("nightly-2020-01-01.zip", "nightly-2020-01-02.zip", "nightly-2020-01-03.zip.x.unfinished", "mine.zip"):
        (folder / name).touch()
    with site.worker():
        assert eventually(lambda: site.query("SELECT 1 FROM federation_job WHERE kind = 'backup' AND state = 'done'"))
    *kept, newest = sorted(path.name for path in folder.iterdir())
    assert kept == ["erased-ids.csv", "mine.zip"]
    assert "tables/federation_player.tsv" in ZipFile(folder / newest).namelist()


def test_a_table_on_its_way_through_an_import_is_in_no_backup(site_on, tmp_path):
    site = site_on("sqlite")
    (folder := site.home / "uploads" / "imports").mkdir(parents=True, exist_ok=True)
    (folder / "statement").write_text("private spending")
    site.output("backup", archive := tmp_path / "backup.zip")
    with ZipFile(archive) as opened:
        assert not [name for name in opened.namelist() if "imports/" in name or "federation_upload" in name]

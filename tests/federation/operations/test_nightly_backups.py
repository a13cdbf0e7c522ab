from datetime import UTC, datetime

import pytest

from federation.operations.backups import nightly

pytestmark = pytest.mark.database


@pytest.mark.parametrize(
    ("days", "kept"),
    [
        (["06-20", "06-19", "06-18", "06-17"], ["06-20", "06-19", "06-18"]),
        (["06-19", "06-17", "06-16"], ["06-19", "06-17"]),
        (["03-02", "03-01"], ["03-02"]),
    ],
    ids=["by number", "by age", "never the newest"],
)
def test_nightly_backups_expire_even_if_no_new_one_is_made(world, settings, tmp_path, time_machine, days, kept):
    settings.BACKUP_FOLDER, settings.BACKUPS_KEPT = tmp_path, 3
    time_machine.move_to(datetime(2024, 6, 20, 4, tzinfo=UTC))
    for day in days:
        (tmp_path / f"nightly-2024-{day}.zip").touch()
    nightly.schedule()
    assert [path.name for path in nightly.archives()] == [f"nightly-2024-{day}.zip" for day in kept]

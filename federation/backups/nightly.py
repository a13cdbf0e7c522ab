from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from federation.access import operator
from federation.backups.writing import UNFINISHED, back_up
from federation.models import Federation, Job, Player
from federation.progress import Progress
from federation.services import jobs

STARTS_AT = timedelta(hours=3)
PATTERN = "nightly-????-??-??.zip"


def archives() -> list[Path]:
    """The newest first."""
    return sorted(settings.BACKUP_FOLDER.glob(PATTERN), reverse=True)


def schedule() -> None:
    night = (timezone.localtime() - STARTS_AT).date().isoformat()
    if settings.BACKUPS_KEPT < 1 or Job.objects.filter(kind="backup", key=night).exists():
        return
    if Player.objects.exists() and not Federation.objects.get().is_demo:
        jobs.enqueue("backup", night, night=night)


def run_job(progress: Progress, night: str) -> None:
    """Old archives go only once the new one is whole."""
    folder: Path = settings.BACKUP_FOLDER
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for abandoned in folder.glob(f"{PATTERN}.*{UNFINISHED}"):
        abandoned.unlink()
    if not (target := folder / f"nightly-{night}.zip").exists():
        back_up(operator(), target, progress)
    if settings.BACKUPS_KEPT > 0:
        for old in archives()[settings.BACKUPS_KEPT :]:
            old.unlink()

from datetime import date, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from federation.core.progress import Progress
from federation.jobs import services as jobs
from federation.jobs.models import Job
from federation.operations.backups.writing import UNFINISHED, back_up
from federation.privacy import erased_ids
from federation.register.models import Player
from federation.site.models import Federation
from federation.site.permissions import operator

STARTS_AT = timedelta(hours=3)
MAX_DAYS = 36500  # a huge number kept must not overflow the date
PATTERN = "nightly-????-??-??.zip"


def archives() -> list[Path]:
    """The newest comes first."""
    return sorted(settings.BACKUP_FOLDER.glob(PATTERN), reverse=True)


@jobs.schedule.register(order=90)
def schedule() -> None:
    if settings.BACKUPS_KEPT < 1 or not Player.objects.exists() or Federation.objects.get().is_demo:
        return
    night = (timezone.localtime() - STARTS_AT).date()
    if not Job.objects.filter(kind="backup", key=str(night)).exists():
        jobs.enqueue("backup", str(night), night=str(night))
    _expire(night)  # also while backups fail


def _expire(night: date) -> None:
    """On a computer that is seldom on, the number alone would keep erased names for months. The newest stays."""
    oldest_kept = f"nightly-{night - timedelta(days=min(settings.BACKUPS_KEPT, MAX_DAYS))}.zip"
    for place, path in enumerate(archives()):
        if place and (place >= settings.BACKUPS_KEPT or path.name < oldest_kept):
            path.unlink(missing_ok=True)


@jobs.handler("backup")
def run_job(progress: Progress, night: str) -> None:
    folder: Path = settings.BACKUP_FOLDER
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for abandoned in folder.glob(f"{PATTERN}.*{UNFINISHED}"):
        abandoned.unlink()
    if not (target := folder / f"nightly-{night}.zip").exists():
        back_up(operator(), target, progress)
    if settings.BACKUPS_KEPT > 0:
        _expire(date.fromisoformat(night))
    erased_ids.update()

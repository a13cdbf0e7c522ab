from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from federation.management import base
from federation.operations.backups.restoring import Restored, restore
from federation.privacy.erased_ids import FILENAME


class Command(base.Command):
    help = "Loads a backup into an empty installation, on SQLite or PostgreSQL, and repeats later erasures."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        with self.progress_bar(file.name) as progress:
            restored = restore(file, progress)
        for message in _remarks(restored):
            self.say(message)
        made_at = f"{restored.manifest.made_at:%Y-%m-%d %H:%M} UTC"
        self.say(_("Restored the backup of %s. Now run `dengji verify`.") % made_at)


def _remarks(restored: Restored) -> Iterator[str]:
    if not restored.manifest.checksums:
        yield _("This backup is of an older version and has no checksums, so a change to it can't be detected.")
    if restored.missing_uploads:
        yield _("Uploaded files that are missing from the backup: %s") % len(restored.missing_uploads)
        yield from (f"  {name}" for name in restored.missing_uploads)
    if not restored.has_erased_ids:
        message = _(
            "There is no %s beside the backup, so anyone who was erased after it was made is back. If the old "
            "backup folder has that file, put it beside the backup and restore again, into a new installation."
        )
        yield message % FILENAME
    erasures = restored.erasures
    if erasures.erased:
        yield _("These IDs were erased after the backup was made, and are erased again: %s") % ", ".join(
            erasures.erased
        )
    if erasures.doubtful:
        message = _("These IDs are listed as erased, but may be someone else's here. Check them, and erase by hand: %s")
        yield message % ", ".join(erasures.doubtful)
    if erasures.of_other_installations:
        message = _("Erased IDs that were not applied, because an installation with another secret key listed them: %s")
        yield message % erasures.of_other_installations

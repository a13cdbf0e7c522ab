from typing import Any

from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.management import base
from ratings.national.closing.inputs import is_stale
from ratings.national.closing.services.verification import faults_of, other_faults
from ratings.national.models import Revision
from ratings.national.signals import stale_lists


class Command(base.Command):
    help = "Recomputes every public figure from its inputs, and checks the seals on what can't be recomputed."

    def handle(self, **options: Any) -> None:
        failed = 0
        revisions = Revision.objects.filter(state=Revision.State.PUBLISHED)
        for number, revision in enumerate(revisions, 1):
            with self.progress_bar(f"{revision} ({number}/{len(revisions)})") as progress:
                faults = faults_of(revision, progress)
            failed += bool(faults)
            verdict = "; ".join(faults) or _("verified")
            self.stdout.write(f"{revision}: {verdict}")
            if revision.is_current and is_stale(revision):
                self.stdout.write(_("%s awaits a revision: its inputs have changed.") % revision.list_name)
        for name in (name for source in stale_lists.all() for name in source()):
            self.stdout.write(_("%s awaits a revision: its inputs have changed.") % name)
        others = other_faults()
        for fault in others:
            self.stdout.write(f"{fault.subject}: {fault.text}")
        if failed:
            raise RefusalError(_("Revisions that failed the check: %s.") % failed)
        if others:
            raise RefusalError(_("Records that failed the check: %s.") % len(others))

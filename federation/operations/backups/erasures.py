"""A restore erases again whoever was erased after its archive was made."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils.translation import gettext as _

from federation.jobs import services as jobs
from federation.privacy import erased_ids
from federation.privacy.erased_ids import ErasedId
from federation.privacy.person import Person
from federation.privacy.services import erasure
from federation.register.models import Arbiter, Player
from federation.site.permissions import operator


@dataclass
class Reapplied:
    erased: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    of_other_installations: int = 0


def reapply(listed: Sequence[ErasedId], made_at: datetime) -> Reapplied:
    """An erasure can't be undone, so a record that may be somebody else's is only reported."""
    own = [row for row in erased_ids.latest(listed) if row.installation == erased_ids.installation()]
    players = {row.id for row in own if row.kind == "player"}
    done = Reapplied(of_other_installations=len(erased_ids.latest(listed)) - len(own))
    if own:
        jobs.take_over_running()  # a nightly archive holds its own job as running, which would hold an erasure up
    for row in own:
        record = (Player.objects if row.kind == "player" else Arbiter.objects).filter(public_id=row.id).first()
        if record is None or record.is_erased:
            continue
        # The ID may have been issued again after an earlier restore, or be in a merge that was undone later.
        if row.erased_before < made_at or Person(record).ids - players:
            done.doubtful.append(row.id)
        else:
            erasure.erase(operator(), record, _("Erased again after a backup was restored."))
            done.erased.append(row.id)
    return done

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.core.models import User
from tournaments.competitions.models import Competition, Entry
from tournaments.competitions.services import competitions, entries


@transaction.atomic
def check_in(actor: User, competition: Competition, keys: Sequence[int], present: bool = True) -> list[Entry]:
    """Any of its arbiters may stand at the door. This gives the entries that have changed."""
    if not competitions.works_at(actor, competition):
        raise PermissionDenied
    found = competition.entries.filter(pk__in=keys).exclude(checked_in=present)
    changed = list(found.select_related("section__event", "player__merged_into", "unit"))
    competition.entries.filter(pk__in=[each.pk for each in changed]).update(checked_in=present)
    action, change = gettext_noop("Checked a player in or out"), [not present, present]
    AuditEntry.objects.bulk_create(audit.entry(actor, action, each, checked_in=change) for each in changed)
    return changed


@transaction.atomic
def walk_in(actor: User, entry: Entry, is_another: bool = False) -> Entry:
    competitions.require_organiser(actor, entry.competition)
    entries.save_entry(actor, entry, is_another)
    check_in(actor, entry.competition, [entry.pk])
    return entry

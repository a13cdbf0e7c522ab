from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.access import Can, require
from federation.errors import RefusalError
from federation.models import Federation, RulebookVersion, User
from federation.models.site import RULES_JSON
from federation.periods import Period
from federation.queries import rulebook_for
from federation.rules import Rulebook
from federation.services import audit


def lock() -> None:
    """Held to the end of the transaction by whatever changes a list's inputs, publishes a list or hands out IDs."""
    Federation.objects.select_for_update().get()


@transaction.atomic
def save_federation(actor: User, federation: Federation) -> None:
    require(actor, Can.ADMINISTER)
    audit.save(actor, gettext_noop("Named the federation"), federation, ["name"])


@transaction.atomic
def add_rulebook(actor: User, rules: Rulebook, first: Period, reason: str) -> RulebookVersion:
    require(actor, Can.EDIT_RULEBOOK)
    lock()
    before, data = (
        RULES_JSON.dump_python(rulebook_for(first).rules, mode="json"),
        RULES_JSON.dump_python(rules, mode="json"),
    )
    changed = {name: [before[name], value] for name, value in data.items() if before[name] != value}
    if not changed:
        raise RefusalError(_("Nothing differs from the rulebook that already governs that list."))
    number = RulebookVersion.objects.aggregate(last=Max("number"))["last"] + 1
    version = RulebookVersion.objects.create(
        number=number, first_list=first.name, data=data, reason=reason, created_by=actor
    )
    audit.record(actor, gettext_noop("Added a version of the rulebook"), version, reason, **changed)
    return version

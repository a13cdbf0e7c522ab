from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.periods import Period
from federation.rulebook.edits import FigureChange, Stretch, contradictions, differences, edited, stretches
from federation.rulebook.figures import FIGURES
from federation.rulebook.models import RULES_JSON, RulebookVersion
from federation.rulebook.queries import governing
from federation.rulebook.rules import Rulebook
from federation.rulebook.text import edit_in_a_line
from federation.site.permissions import Can, require
from federation.site.services import lock


@transaction.atomic
def add_rulebook(
    actor: User, rules: Rulebook, first: Period, reason: str, based_on: Rulebook | None = None
) -> RulebookVersion:
    """It changes the figures in which `rules` differ from `based_on`, which by default is what governs that list.

    The new version would hide those that begin later, so each of them is issued again, with the edit.
    """
    require(actor, Can.EDIT_RULEBOOK)
    lock()
    versions = list(RulebookVersion.objects.all())
    current = governing(versions, first).rules
    wanted = differences(based_on or current, rules)
    edit = differences(current, edited(current, wanted))
    if not edit:
        raise RefusalError(_("Nothing differs from the rulebook that already governs that list."))
    if theirs := {
        p: FigureChange(wanted[p].old, change.old) for p, change in edit.items() if change.old != wanted[p].old
    }:
        message = _("Someone has changed this meanwhile: %s. Drop this proposal, and make it again if it still holds.")
        raise RefusalError(message % edit_in_a_line(theirs))
    own, *later = stretches(versions, first, edit)
    added = _issue(actor, own, reason)
    for stretch in later:
        earlier = stretch.version.reason
        _issue(actor, stretch, f"{earlier} / {reason}" if stretch.edit and reason not in earlier else earlier)
    return added


def _issue(actor: User, stretch: Stretch, reason: str) -> RulebookVersion:
    rules = edited(stretch.version.rules, stretch.edit)
    for name, problem in contradictions(rules):
        message = _("From the list %(list)s, “%(figure)s” would contradict another figure. %(problem)s")
        raise RefusalError(message % {"list": stretch.first, "figure": FIGURES[name].label, "problem": problem})
    before, after = (RULES_JSON.dump_python(each, mode="json") for each in (stretch.version.rules, rules))
    changed = {name: value for name, value in after.items() if before[name] != value}
    version = RulebookVersion.objects.create(
        number=RulebookVersion.objects.aggregate(last=Max("number"))["last"] + 1,
        first_list=stretch.first.name,
        data=stretch.version.data | changed,
        reason=reason,
        created_by=actor,
    )
    details = {name: [before[name], value] for name, value in changed.items()}
    audit.record(actor, gettext_noop("Added a version of the rulebook"), version, reason, **details)
    return version

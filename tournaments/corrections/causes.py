"""Why a list was revised is read from what its two revisions pinned."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from federation.core.querysets import batches
from federation.register.models import OpeningAmendment
from ratings.national.models import Result, Revision
from tournaments.corrections.models import Comparison, Merge
from tournaments.events.models import Event, Report

MOST = 40
WORDS = {
    "corrected": _("The report of %(name)s was corrected."),
    "late": _("The report of %(name)s was approved after the list was published."),
    "voided": _("%(name)s was voided."),
    "merge": _("Two records of one player were merged, or parted again."),
    "award": _("The award of a title won by placing was recorded or corrected."),
    "sex": _("A player's details in the register were corrected."),
    "opening": _("The opening list was corrected."),
    "rulebook": _("The rulebook changed."),
    "engine": _("Another version of the calculation was chosen."),
    "earlier": _("The list before it was revised."),
}


class Cause(NamedTuple):
    kind: str
    name: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return WORDS[self.kind] % {"name": self.name}


def causes_of(comparison: Comparison) -> list[Cause]:
    return [Cause(*cause) for cause in comparison.causes]


def find_causes(before: Revision, after: Revision, resexed: bool) -> list[Cause]:
    found = [*_differing_inputs(before, after), *([Cause("sex")] if resexed else [])]
    if after.opening_id is None and not found:
        found = [Cause("opening")]  # by another file
    return list(dict.fromkeys(found))[:MOST]


def _differing_inputs(before: Revision, after: Revision) -> Iterator[Cause]:
    def differs(name: str) -> bool:
        return bool(before.latest_input(name) != after.latest_input(name))

    if differs("opening"):
        yield Cause("earlier")
        for earlier in Comparison.objects.filter(after=after.opening_id):
            yield from causes_of(earlier)
    if differs("amendments"):
        yield from _amendments(before, after)
    if differs("engine"):
        yield Cause("engine", reason=after.rulebook.reason)
    elif differs("rulebook"):
        yield Cause("rulebook", reason=after.rulebook.reason)
    if differs("awards"):
        yield Cause("award")
    old, new = (each.latest_input("results") for each in (before, after))
    for keys in batches(sorted(old ^ new)):
        events = Event.objects.filter(code__in=Result.objects.filter(pk__in=keys).values("code"))
        approved = Report.objects.filter(event__in=events, state__in=[Report.State.APPROVED, Report.State.SUPERSEDED])
        since = defaultdict(list)
        for report in approved.filter(reviewed_at__gte=before.inputs_as_of).order_by("number").defer("content"):
            since[report.event_id].append(report.correction_reason)
        merges = list(_merges_since(before, Merge.objects.filter(events__in=events).distinct()))
        yield from merges
        for event in events:
            if event.sanction == Event.Sanction.VOIDED:
                yield Cause("voided", event.name, event.sanction_reason)
            elif event.pk in since:
                yield from (Cause("corrected" if reason else "late", event.name, reason) for reason in since[event.pk])
            elif not merges:
                yield Cause("merge")


def _merges_since(before: Revision, merges: QuerySet[Merge]) -> Iterator[Cause]:
    for merge in merges.reverse():
        if merge.merged_at >= before.inputs_as_of:
            yield Cause("merge", reason=merge.reason)
        if merge.undone_at and merge.undone_at >= before.inputs_as_of:
            yield Cause("merge", reason=merge.undoing_reason)


def _amendments(before: Revision, after: Revision) -> Iterator[Cause]:
    """A merge amends the opening list too, with its own reason."""
    first, last = (each.latest_input("amendments") or 0 for each in (before, after))
    for amendment in OpeningAmendment.objects.filter(pk__gt=first, pk__lte=last).order_by("pk")[:MOST]:
        own = Merge.objects.filter(Q(kept=amendment.player_id) | Q(duplicate=amendment.player_id))
        is_merge = amendment.reason and own.filter(Q(reason=amendment.reason) | Q(undoing_reason=amendment.reason))
        yield Cause("merge" if is_merge else "opening", reason=amendment.reason)

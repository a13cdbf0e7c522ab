"""What changed between two versions of a report is put into the reader's words."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from federation.audit.views.wording import label_of, value_of
from federation.register.models import Sex
from tournaments.crosstable.draft import Draft, Identity
from tournaments.crosstable.versions import Difference, differences
from tournaments.events.models import DETAILS, SYSTEMS, Event, Report
from tournaments.reports.queries import reports


def compared(old: Report, new: Report) -> list[tuple[Difference, str]]:
    """It returns each difference with its label."""
    return [
        *_of_details(old.stated_event, new.stated_event),
        *of_results(reports.settled_draft(old), reports.settled_draft(new)),
    ]


def _of_details(old: Event, new: Event) -> Iterator[tuple[Difference, str]]:
    for name in DETAILS:
        if (before := getattr(old, name)) != (after := getattr(new, name)):
            yield Difference(name, value_of(Event, name, before), value_of(Event, name, after)), label_of(Event, name)
    if old.arbiters != new.arbiters:
        before, after = (_(", ").join(map(str, event.arbiters)) for event in (old, new))
        yield Difference("arbiters", before, after), _("Arbiters")


def of_results(old: Draft, new: Draft) -> Iterator[tuple[Difference, str]]:
    labels = {
        "added": _("Added"), "removed": _("Removed"), "id": _("ID"), "name": _("Name"), "unit": _("Unit"),
        "rank": _("Rank"), "adjustment": _("Points given or taken"), "note": _("Note"), "team": _("Team"),
        "board": _("Board"), "reserve": _("Reserve"), "identity": _("Who is this?"), "sex": _("Sex"),
        "scoring": _("Scoring"), "stages": _("Stages"), "teams": _("Team ranks"), "remarks": _("Remarks"),
    }  # fmt: skip
    words = {
        "sex": dict(Sex.choices),
        "reserve": {"True": _("Yes")},
        "identity": {Identity.NEWCOMER: _("Newcomer"), Identity.RENAMED: _("This player, renamed")},
    }
    for difference in differences(old, new):
        if difference.field == "stages":
            difference = replace(difference, before=_stages(old), after=_stages(new))
        elif known := words.get(difference.field):
            before, after = (str(known.get(side, "")) for side in (difference.before, difference.after))  # type: ignore[attr-defined]
            difference = replace(difference, before=before, after=after)
        yield difference, labels.get(difference.field) or _("round %s") % difference.round


def _stages(draft: Draft) -> str:
    return "; ".join(
        f"{stage.first_round}: {stage.name} ({_('Double round robin') if stage.double else SYSTEMS[stage.system]})"
        for stage in draft.stages
    )

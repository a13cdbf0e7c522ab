"""Corrections and their evidence, in words."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from federation.forms.rulebook import SECTIONS, as_text
from federation.models import Award, Sex
from federation.models.site import RULES_JSON
from federation.queries import titles_by_code
from tournaments.corrections.extensions import Holding
from tournaments.corrections.models import Correction, Duplicate


def details(correction: Correction) -> Iterator[tuple[Any, str, str]]:
    """What it changes: a label, the old value and the new."""
    before, after = (correction.arguments.get(side, {}) for side in ("before", "after"))
    if correction.kind == Correction.Kind.RULEBOOK:
        old, new = map(RULES_JSON.validate_python, (before, after))
        yield _("First list under the new version"), "", correction.arguments["list"]
        for figure in (figure for section in SECTIONS.values() for figure in section):
            if (values := [as_text(getattr(rules, figure.name)) for rules in (old, new)])[0] != values[1]:
                yield figure.label, values[0], values[1]
        return
    labels = {
        "id": _("ID"), "sex": _("Sex"), "title": _("Title"), "awarded_on": _("Awarded on"), "basis": _("Basis"),
        "rating": _("Rating"), "peak": _("Highest rating so far"), "events": _("Events so far"),
        "games": _("Games so far"), "idle": _("Periods without a game"),
        "first_day": _("First day"), "last_day": _("Last day"),
    }  # fmt: skip
    words: dict[str, Any] = {"sex": dict(Sex.choices), "basis": dict(Award.Basis.choices), "title": titles_by_code()}
    for name, label in labels.items():
        values = [before.get(name), after.get(name)]
        if values[0] != values[1] or (name == "title" and values[0]):
            was, becomes = ("—" if value is None else str(words.get(name, {}).get(value, value)) for value in values)
            yield label, "" if was == becomes else was, becomes


def holdings(correction: Correction) -> Iterator[tuple[str, str, Holding, object]]:
    """For each that is gained or lost: its tone, what happens to it, and its title."""
    words = {
        ("norm", True): ("approved", _("Norm gained")),
        ("norm", False): ("refused", _("Norm lost")),
        ("proposal", True): ("approved", _("Title proposed for a placing")),
        ("proposal", False): ("refused", _("Proposal closed")),
        ("doubt", True): ("applied", _("Title goes to the title officer")),
        ("doubt", False): ("", _("Review of the title ends")),
    }
    titles = titles_by_code()
    for is_gain, side in ((False, correction.lost), (True, correction.gained)):
        for holding in map(Holding._make, side):
            yield *words[holding.kind, is_gain], holding, titles.get(holding.title, "")


def evidence(pair: Duplicate) -> list[str]:
    words = {
        "name": _("Same name, borne by %s") % pair.namesakes,
        "sound": _("Names that sound the same"),
        "birth_date": _("Same birth date"),
        "unit": _("Same unit"),
        "former_unit": _("One has been in the other's unit"),
        "in_turn": _("One stopped playing before the other began"),
    }
    return [words[code] for code in pair.evidence]

"""Findings are put into the reader's language. Each app registers the wording of its own codes."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from federation.core.findings import Finding, Place

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


WORDINGS: dict[str, "StrOrPromise"] = {}


def register(wordings: Mapping[str, "StrOrPromise"]) -> None:
    WORDINGS.update(wordings)


def place_in_words(place: Place) -> str:
    parts = []
    if place.cell:
        parts.append((_("line %s") if place.cell.isdigit() else _("cell %s")) % place.cell)
    if place.row is not None:
        parts.append((_("row %(row)s %(player)s") % {"row": place.row, "player": place.player}).strip())
    elif place.player:
        parts.append(place.player)
    if place.round is not None:
        parts.append(_("round %s") % place.round)
    return _(", ").join(parts)


def in_words(finding: Finding) -> str:
    message = str(WORDINGS[finding.key]) % finding.args
    place = place_in_words(finding.place)
    if not place:
        return message
    return _("%(place)s: %(message)s") % {"place": place[0].upper() + place[1:], "message": message}


def as_json(finding: Finding) -> dict[str, str]:
    return {"code": finding.code, "severity": finding.severity, "message": in_words(finding)}

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from federation.core.periods import Period
from federation.register.models import Award, Sex
from federation.register.queries.titles import titles_by_code
from federation.rulebook.edits import Edit, differences, stretches
from federation.rulebook.models import RULES_JSON
from federation.rulebook.queries import all_rulebooks
from federation.rulebook.text import edit_in_a_line, edit_in_words
from ratings.rankings.models import Ranking
from tournaments.corrections.models import Correction, Duplicate
from tournaments.events.holdings import Holding


def details(correction: Correction) -> Iterator[tuple[Any, str, str]]:
    """It returns what it changes: a label, the old value and the new."""
    before, after = (correction.arguments.get(side, {}) for side in ("before", "after"))
    if correction.kind == Correction.Kind.RULEBOOK:
        yield from _rulebook_details(correction, differences(*map(RULES_JSON.validate_python, (before, after))))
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


def _rulebook_details(correction: Correction, edit: Edit) -> Iterator[tuple[Any, str, str]]:
    """It returns until it is decided, also what becomes of the versions that begin later."""
    first = Period.named(correction.arguments["list"])
    yield _("First list under the new version"), "", first.name
    yield from edit_in_words(edit)
    if correction.state not in Correction.UNCOMMITTED:
        return
    for earlier, later in pairwise(stretches(all_rulebooks(), first, edit)):
        own = edit_in_a_line(differences(earlier.version.rules, later.version.rules))
        if own:
            yield _("These changes still begin with the list %s") % later.first, "", own
        if later.superseded:
            labels = _(", ").join(label for label, _old, _new in edit_in_words(later.superseded))
            yield _("So from the list %s, your edit no longer holds for") % later.first, "", labels


def holdings(gained: Iterable[Any], lost: Iterable[Any]) -> Iterator[tuple[str, str, Holding, object]]:
    """For each that is gained or lost, it gives its tone, what happens to it, and its title."""
    words = {
        ("norm", True): ("approved", _("Norm gained")),
        ("norm", False): ("refused", _("Norm lost")),
        ("proposal", True): ("approved", _("Title proposed for a placing")),
        ("promotion", True): ("approved", _("Promotion proposed")),
        ("promotion", False): ("refused", _("Proposal closed")),
        ("proposal", False): ("refused", _("Proposal closed")),
        ("doubt", True): ("applied", _("Title goes to the title officer")),
        ("doubt", False): ("", _("Review of the title ends")),
        ("points", True): ("approved", _("Ranking points gained")),
        ("points", False): ("refused", _("Ranking points lost")),
        ("ranking_list", True): ("applied", _("This published list will await a revision")),
        ("ranking_list", False): ("", _("This published list is right again")),
    }
    titles, rankings = titles_by_code(), Ranking.objects.in_bulk(field_name="code")
    changes = [(Holding._make(each), is_gain) for is_gain, side in ((False, lost), (True, gained)) for each in side]
    # Of a list that was already awaiting a revision, only the new state is told.
    lists = {holding[:4]: (holding, is_gain) for holding, is_gain in changes if holding.kind == "ranking_list"}
    for holding, is_gain in lists.values():
        name = _("%(ranking)s, list %(number)s") % {"ranking": rankings[holding.title], "number": holding.name}
        yield *words[holding.kind, is_gain], holding, name
    for holding, is_gain in sorted(changes, key=lambda change: (change[0].kind == "points", change[0].public_id)):
        if holding.kind != "ranking_list":
            title = (rankings if holding.kind == "points" else titles).get(holding.title, "")
            yield *words[holding.kind, is_gain], holding, title


def evidence(pair: Duplicate) -> list[str]:
    words = {
        "name": _("Same name, borne by %s") % pair.namesakes,
        "sound": _("Names that sound the same"),
        "one_character": _("Names one character apart"),
        "birth_date": _("Same birth date"),
        "unit": _("Same unit"),
        "former_unit": _("One has been in the other's unit"),
        "in_turn": _("One stopped playing before the other began"),
    }
    return [words[code] for code in pair.evidence]

"""Names are read from the register each time, so that hiding someone reaches every file."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.pdf import render_pdf
from federation.core.querysets import batches
from federation.register.models import Player
from federation.site.models import Federation
from ratings.rankings.models import Edition
from ratings.rankings.queries.rankings import public_players
from ratings.rankings.rules.results import Row
from ratings.rankings.wording import SEXES, rules_in_words

PRINTED = 2000  # of each sex, in the PDF


def _with_people(rows: Sequence[Row], unmasked: bool = False) -> Iterator[tuple[Row, str, str, str]]:
    """It returns each with an ID, a name and today's unit."""
    for batch in batches(rows):
        shown = (Player.objects if unmasked else public_players()).filter(pk__in=[row[1] for row in batch])
        people = {found[0]: found[1:] for found in shown.values_list("pk", "public_id", "name", "unit__name")}
        hidden = ("", _("Hidden player"), "")
        yield from ((row, *people.get(row[1], hidden)) for row in batch)


def plain_table(by_sex: Mapping[str, Sequence[Row]], unmasked: bool = False) -> Iterator[Sequence[object]]:
    """It is for programs too, so its columns are the same in every language."""
    yield "rank", "id", "name", "sex", "points", "events", "best"
    for sex in filter(by_sex.__contains__, SEXES):
        for row, public_id, name, _unit in _with_people(by_sex[sex], unmasked):
            yield row[0], public_id, name, sex, *row[2:]


def worded_table(rows: Sequence[Row], units: Mapping[int, str]) -> Iterator[Sequence[object]]:
    yield _("Rank"), _("ID"), _("Name"), _("Unit"), _("Ranking points"), _("Events scored"), _("Best result")
    for row, public_id, name, unit in _with_people(rows):
        yield row[0], public_id, name, unit and units.get(row[1], unit), *row[2:]


def units_of(edition: Edition) -> dict[int, str]:
    return {player: unit for unit, players in edition.units.items() for player in players}


def notice_pdf(edition: Edition) -> bytes:
    federation, units = str(Federation.objects.get()), units_of(edition)
    first, last = edition.table.rules.window(edition.day)
    covered = _("This is the ranking on %(last)s. It covers the events that ended from %(first)s to %(last)s.")
    paragraphs = [covered % {"first": first, "last": last}, " ".join(rules_in_words(edition.table)), edition.notice]
    if edition.table.is_invented:
        paragraphs.insert(2, _("These points are Dengji's own invention, not the Chinese Xiangqi Association's table."))
    if edition.withdrawal_reason:
        paragraphs.insert(0, _("This list has been withdrawn: %s") % edition.withdrawal_reason)
    if edition.reason:
        paragraphs.append(_("Reason for the revision: %s") % edition.reason)
    if any(len(rows) > PRINTED for rows in edition.rows.values()):
        paragraphs.append(_("The first %s of each are printed here. The CSV file has the whole list.") % PRINTED)
    data = {
        "title": str(edition),
        "subtitle": " · ".join(filter(None, [federation, _("Version %s") % edition.revision])),
        "footer": f"{edition} · {edition.checksum[:16]}",
        "paragraphs": list(filter(None, paragraphs)),
        "tables": [
            [str(label), list(worded_table(edition.rows[sex][:PRINTED], units))]
            for sex, label in SEXES.items()
            if edition.rows[sex]
        ],
        "signature": [federation, str(timezone.localdate(edition.published_at))],
    }
    return render_pdf("ratings/rankings/notice.typ", data)

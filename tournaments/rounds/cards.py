"""A card lists one player's rounds. A parent finds it by typing a name."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from federation.core.names import fits_search, name_key
from tournaments.crosstable.draft import Row
from tournaments.crosstable.standings import Placing
from tournaments.rounds.queries import Shown, ShownBoard


@dataclass(frozen=True)
class CardLine:
    round: int
    board: ShownBoard | None = None  # None where the player was not paired
    is_red: bool = True

    @property
    def opponent(self) -> Row | None:
        return (self.board.black if self.is_red else self.board.red) if self.board else None

    @property
    def score(self) -> str:
        """It is in words, since 2 : 0 doesn't say whose 2 it is. A bye has just its points."""
        own, _colon, theirs = (self.board.score if self.board else "").partition(" : ")
        if not theirs:
            return own
        own, theirs = (own, theirs) if self.is_red else (theirs, own)
        forfeits = {"+": _("Won by forfeit"), "−": _("Lost by forfeit")}
        return forfeits.get(own) or (_("Drew") if own == theirs else _("Lost") if own == "0" else _("Won"))


@dataclass(frozen=True)
class Card:
    placing: Placing
    lines: list[CardLine]
    current_round: int

    @property
    def now(self) -> CardLine | None:
        """The first game still to play in the current round, or else the last line of that round."""
        lines = [line for line in self.lines if line.round == self.current_round]
        return next((line for line in lines if line.board and not line.score), next(reversed(lines), None))


def card_of(shown: Shown, no: int) -> Card | None:
    placing = next((each for each in shown.placings if each.row.no == no), None)
    if placing is None:
        return None
    lines = []
    for round, boards in shown.rounds.items():
        own = [board for board in boards if no in (board.red.no, board.black and board.black.no)]
        lines += [CardLine(round, board, board.red.no == no) for board in own] or [CardLine(round)]
    return Card(placing, lines, shown.current_round)


def find(shown: Shown, query: str) -> list[Row]:
    """It works among the names that the public sees, so that a search unmasks nobody."""
    key = name_key(query)

    def fits(row: Row) -> bool:
        return (
            fits_search(key, row.name)
            or key in name_key(shown.clubs.get(row.no, ""))
            or key in (str(row.no), name_key(row.id))
        )

    return [row for row in shown.draft.rows if key and fits(row)]

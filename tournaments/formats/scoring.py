"""Which points a file gives for a win and a draw, told from how the two sides of its games add up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal

from tournaments.crosstable.cells import Result
from tournaments.crosstable.draft import Row, Scoring
from tournaments.crosstable.games import points
from tournaments.formats.log import Choice, Log

Pair = tuple[Decimal, Decimal]
HALF = Decimal("0.5")
WORTH = {scoring: {scoring.win: Result.WIN, scoring.draw: Result.DRAW, 0: Result.LOSS} for scoring in Scoring}
PLAIN_MAJORITY = 3  # fewer dissenting games than one in three are slips, which show in their own cells


def result_of(value: Decimal, scoring: Scoring) -> Result | None:
    return WORTH[scoring].get(value)


def fits(pair: Pair, scoring: Scoring) -> bool:
    return pair in ((scoring.win, 0), (0, scoring.win), (scoring.draw, scoring.draw))


def fit_counts(pairs: Iterable[Pair]) -> dict[Scoring, int]:
    counts = Counter(pairs)
    return {scoring: sum(count for pair, count in counts.items() if fits(pair, scoring)) for scoring in Scoring}


def scoring_of(pairs: Sequence[Pair], log: Log, usual: Scoring = Scoring.TWO) -> Scoring:
    """It asks where the games point different ways."""
    if (answer := log.answers.get("scoring", "")) in list(Scoring):
        return Scoring(answer)
    counts = fit_counts(pairs)
    best = max(Scoring, key=lambda scoring: (counts[scoring], scoring is usual))
    dissent = fit_counts(pair for pair in pairs if not fits(pair, best))
    if max(dissent.values()) * PLAIN_MAJORITY <= counts[best]:
        return best
    return ask_scoring(log)


def ask_scoring(log: Log) -> Scoring:
    return Scoring(log.ask("scoring", "ambiguous_scoring", [Choice(s.value, s.value) for s in Scoring]))


def scoring_by_totals(rows: Sequence[Row], usual: Scoring, log: Log) -> Scoring:
    """Where results are written as words or signs, only the totals show the event's own points."""
    if (answer := log.answers.get("scoring", "")) in list(Scoring):
        return Scoring(answer)
    stated = [row for row in rows if row.total][:100]
    return max(Scoring, key=lambda scoring: (sum(points(r, scoring) == r.total for r in stated), scoring is usual))

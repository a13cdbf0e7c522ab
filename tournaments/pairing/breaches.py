"""A round may break the rules, as after an arbiter's changes by hand."""

from collections.abc import Iterator, Mapping, Sequence

from federation.core.findings import Finding, warning
from tournaments.pairing.colours import coloured, is_fault
from tournaments.pairing.records import Contender, Pair


def swiss_breaches(
    pairs: Sequence[Pair], best: Sequence[Pair], field: Mapping[int, Contender], names: Mapping[int, str], round: int
) -> Iterator[Finding]:
    """`best` is the pairing that the rules gave."""
    for red, black in pairs:
        if black is None:
            if field[red].had_bye:
                yield warning("pairing.second_bye", name=names[red])
            elif any(field[other].score < field[red].score for other, nobody in best if nobody is None):
                yield warning("pairing.bye_not_lowest", name=names[red])
            continue
        both = {"red": names[red], "black": names[black]}
        if black in field[red].met:
            yield warning("pairing.repeat", **both)
        faulty = [no for no, colour in ((red, "r"), (black, "b")) if is_fault(field[no].colours, colour)]
        yield from (warning("pairing.colour_fault", name=names[no]) for no in faulty)
        by_rule = coloured(field[red], field[black], round) if round > 1 else Pair(red, black)
        if not faulty and (by_rule.red != red or Pair(black, red) in best):
            yield warning("pairing.colours", **both)
    if _spread(pairs, field) > _spread(best, field):
        yield warning("pairing.scores_apart")
    elif round == 1:
        yield from departures(pairs, best, names, colours=False)


def departures(
    pairs: Sequence[Pair], planned: Sequence[Pair], names: Mapping[int, str], colours: bool = True
) -> Iterator[Finding]:
    """It finds departures from pairings that a table lays down."""
    for red, black in pairs:
        if black is not None and Pair(red, black) not in planned:
            if Pair(black, red) not in planned:
                yield warning("pairing.off_the_table", red=names[red], black=names[black])
            elif colours:
                yield warning("pairing.colours", red=names[red], black=names[black])


def _spread(pairs: Sequence[Pair], field: Mapping[int, Contender]) -> int:
    return sum((field[red].score - field[black].score) ** 2 for red, black in pairs if black is not None)

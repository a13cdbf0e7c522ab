"""Two records suggest one person more or less strongly.

A score is in bits: how unlikely the agreement is by chance, less the number of namesakes who had that chance. So a
shared unit says much about a rare name, and nothing about one that thousands bear.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from datetime import date
from itertools import combinations
from math import log2
from typing import NamedTuple

from federation.register.queries.lookalikes import at_most_one_apart

SAME_NAME = 4.0  # the same characters, and not only the same sound
SAME_BIRTH_DATE = 13.0  # one day in some 25 years
ONE_CHARACTER_APART = 8.0  # a name has some hundreds of such neighbours
FORMER_UNIT = 4.0
CAREERS = 2.0
LEAST_SCORE = 3.0
RARE = 3  # so few bear the name that it is evidence alone
LARGEST_BLOCK = 12  # where more agree in the same way, the agreement is no evidence


class Record(NamedTuple):
    key: int
    pinyin: str
    name: str
    sex: str
    born: date | None
    unit: int


class SimilarPair(NamedTuple):
    score: float
    first: Record
    second: Record
    namesakes: int
    evidence: tuple[str, ...]

    def adding(self, bits: float, *evidence: str) -> "SimilarPair":
        return self._replace(score=self.score + bits, evidence=(*self.evidence, *evidence))


def pairs_among(homophones: Sequence[Record], unit_shares: Mapping[int, float]) -> Iterator[SimilarPair]:
    """The work grows with the number of records, and not with the number of their pairs."""
    bearers = Counter(record.name for record in homophones)
    blocks: dict[Hashable, list[Record]] = defaultdict(list)
    for record in sorted(homophones):
        blocks[record.sex, "unit", record.unit].append(record)
        blocks[record.sex, record.name, record.unit].append(record)
        if record.born:
            blocks[record.sex, record.born].append(record)
        if bearers[record.name] <= RARE:
            blocks[record.sex, record.name].append(record)
    small = (block for block in blocks.values() if 1 < len(block) <= LARGEST_BLOCK)
    for first, second in {pair for block in small for pair in combinations(block, 2)}:
        if first.born and second.born and first.born != second.born:
            continue
        same_name = first.name == second.name
        namesakes = bearers[first.name] if same_name else len(homophones)
        pair = SimilarPair(-log2(namesakes - 1), first, second, namesakes, ())
        pair = pair.adding(SAME_NAME, "name") if same_name else pair.adding(0, "sound")
        if first.born and second.born:
            pair = pair.adding(SAME_BIRTH_DATE, "birth_date")
        if first.unit == second.unit:
            pair = pair.adding(-log2(unit_shares.get(first.unit, 1)), "unit")
        if pair.score >= LEAST_SCORE:
            yield pair


def lookalike_pairs(same_day_and_unit: Sequence[Record], unit_shares: Mapping[int, float]) -> Iterator[SimilarPair]:
    """It returns names one character apart. Those that sound the same are found among their homophones."""
    for first, second in combinations(sorted(same_day_and_unit), 2):
        if first.sex == second.sex and first.pinyin != second.pinyin and at_most_one_apart(first.name, second.name):
            bits = SAME_BIRTH_DATE - log2(unit_shares.get(first.unit, 1)) - ONE_CHARACTER_APART
            yield SimilarPair(bits, first, second, 2, ("one_character", "birth_date", "unit"))


def with_histories(
    pair: SimilarPair, days: Mapping[int, Collection[date]], former_units: Collection[tuple[int, int]]
) -> SimilarPair:
    """`days` are those on which each player's events ended."""
    first, second = pair.first, pair.second
    if first.unit != second.unit and any(
        (a.key, b.unit) in former_units for a, b in ((first, second), (second, first))
    ):
        pair = pair.adding(FORMER_UNIT, "former_unit")
    one, other = days[first.key], days[second.key]
    if not one or not other:
        return pair
    in_turn = max(one) < min(other) or max(other) < min(one)
    return pair.adding(CAREERS, "in_turn") if in_turn else pair.adding(-CAREERS)

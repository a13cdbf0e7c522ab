from tournaments.checks.eligibility import Member
from tournaments.crosstable.draft import Draft, Row


def draft(*lines):
    """One string for each player, with rounds apart by |."""
    rows = (Row(no, f"P{no}", cells=tuple(line.split("|"))) for no, line in enumerate(lines, 1))
    return Draft(tuple(rows), max(line.count("|") for line in lines) + 1)


def field(size, unrated=0, largest=1):
    return [Member(str(n), "广东" if n < largest else f"U{n}", n >= unrated) for n in range(size)]

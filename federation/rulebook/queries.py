from collections.abc import Iterable, Sequence

from federation.audit.caching import cached_table
from federation.core.periods import Period
from federation.rulebook.models import RulebookVersion


@cached_table
def all_rulebooks() -> Sequence[RulebookVersion]:
    return list(RulebookVersion.objects.all())


def governing(versions: Iterable[RulebookVersion], period: Period) -> RulebookVersion:
    return max((each for each in versions if each.first_list <= period.name), key=lambda each: each.number)


def rulebook_for(period: Period) -> RulebookVersion:
    return governing(all_rulebooks(), period)

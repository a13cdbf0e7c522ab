from collections.abc import Iterable

from federation.core.money import with_symbol
from tournaments.competitions.models import Section


def fees_in_words(sections: Iterable[Section]) -> str:
    """Fees that differ read as a range, and a free competition has no text."""
    fees = [section.fee for section in sections]
    return " – ".join(dict.fromkeys(map(with_symbol, (min(fees), max(fees))))) if any(fees) else ""

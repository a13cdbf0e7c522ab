"""Title rows can part a list into men and women."""

import re
from collections.abc import Sequence

# A name may hold 男 or 女 too, so the character counts only alone or in one of these words.
SEX_WORDS = {
    "M": re.compile(r"男(?:[子组組生性队隊]|棋手|[选選]手)|(?<!\w)男(?!\w)|\b(?:men|male|boys)\b", re.IGNORECASE),
    "F": re.compile(r"女(?:[子组組生性队隊]|棋手|[选選]手)|(?<!\w)女(?!\w)|\b(?:women|female|girls|ladies)\b", re.I),
}
BOTH = re.compile(r"男\W*女|女\W*男")
TITLES_KEPT = 3  # what stands further above a table is a page's menu, or its news


def sexes_in(title: str) -> list[str]:
    return list(SEX_WORDS) if BOTH.search(title) else [sex for sex, word in SEX_WORDS.items() if word.search(title)]


def sex_under(titles: Sequence[str]) -> str | None:
    """The nearest title that speaks of a sex decides. The result is empty if it names both, and None if none does."""
    for title in reversed(titles[-TITLES_KEPT:]):
        if sexes := sexes_in(title):
            return "" if sexes[1:] else sexes[0]
    return None

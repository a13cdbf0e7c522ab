"""A bill's code is short enough to type into a payment's message, and has no character that looks like another."""

import secrets
import unicodedata

LETTERS, DIGITS = "ACEFHJKMNPRTWXY", "34679"
# No word and no number has this shape.
SHAPE = (LETTERS, LETTERS, DIGITS, LETTERS, LETTERS, DIGITS)


def new_code() -> str:
    return "".join(map(secrets.choice, SHAPE))


def codes_in(message: str) -> set[str]:
    """Whatever could be a code is found, in any case or width, and with spaces or dashes in it."""
    text = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", message).upper()))
    parts = (text[start : start + len(SHAPE)] for start in range(len(text) - len(SHAPE) + 1))
    return {part for part in parts if all(each in allowed for each, allowed in zip(part, SHAPE, strict=True))}

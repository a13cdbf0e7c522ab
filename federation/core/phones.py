import re
import unicodedata

MAINLAND_MOBILE = re.compile(r"(?:\+?86|0086)?(1\d{10})")
ABROAD = re.compile(r"(?:\+|00)(?!86)(\d{7,15})")


def mobile_number(text: str) -> str | None:
    """It returns one spelling for each: 11 digits on the mainland, and elsewhere a + and the country's code first."""
    digits = re.sub(r"[\s\-()\u202a-\u202e]", "", unicodedata.normalize("NFKC", text))
    if found := MAINLAND_MOBILE.fullmatch(digits):
        return found[1]
    found = ABROAD.fullmatch(digits)
    return f"+{found[1]}" if found else None

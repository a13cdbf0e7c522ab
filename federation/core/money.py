"""Amounts are whole fen everywhere, and become yuan only as text."""

MAX_FEN = 100_000_000
DIGITS = "零壹贰叁肆伍陆柒捌玖"
PLACES = ("", "拾", "佰", "仟")
GROUPS = ("", "万", "亿")


def in_yuan(fen: int) -> str:
    """216000 is 2160.00, as a file or a form has it."""
    whole, part = divmod(abs(fen), 100)
    return f"{'-' * (fen < 0)}{whole}.{part:02}"


def with_symbol(fen: int) -> str:
    """216000 is ¥2,160.00, as a page has it."""
    whole, part = divmod(abs(fen), 100)
    return f"{'−' * (fen < 0)}¥{whole:,}.{part:02}"


def in_capitals(fen: int) -> str:
    """216000 is 贰仟壹佰陆拾元整, which can't be altered with a stroke."""
    whole, jiao, rest = fen // 100, fen // 10 % 10, fen % 10
    text = f"{_whole_in_capitals(whole)}元" if whole or not fen else ""
    if not (jiao or rest):
        return f"{text}整"
    text += f"{DIGITS[jiao]}角" if jiao else "零" * bool(whole)
    return text + (f"{DIGITS[rest]}分" if rest else "")


def _whole_in_capitals(number: int) -> str:
    text, skipped = "", False
    for power in reversed(range(len(str(number)))):
        if digit := number // 10**power % 10:
            text += "零" * skipped + DIGITS[digit] + PLACES[power % 4]
        skipped = not digit
        if power % 4 == 0 and number // 10**power % 10_000:
            text += GROUPS[power // 4]
    return text or DIGITS[0]

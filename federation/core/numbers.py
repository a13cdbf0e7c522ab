"""The engine's integers are shown as decimal text."""

from decimal import Decimal


def plain(number: Decimal) -> str:
    """The text is without an exponent or trailing zeros."""
    return f"{number.normalize():f}"


def from_hundredths(value: int | None) -> Decimal | None:
    return None if value is None else Decimal(plain(Decimal(value) / 100))


def from_halves(value: int | None) -> Decimal | None:
    return None if value is None else from_hundredths(value * 50)


def with_half(half_points: int) -> str:
    """11 is 5½."""
    whole, half = divmod(half_points, 2)
    return f"{whole or ''}½" if half else str(whole)

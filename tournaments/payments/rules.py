"""These are the rules of a bill. All amounts are whole fen."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

FAIR_TIME = timedelta(hours=24)


@dataclass(frozen=True)
class Line:
    """This is the fee for one place. A bill's lines are in the order of their entries."""

    fee: int
    first_fee: int  # when the place was taken
    waiver: int
    began_at: datetime
    ended_at: datetime | None = None
    is_late: bool = False  # withdrawn after the refund deadline
    is_off: bool = False  # its section is called off

    @property
    def waived(self) -> int:
        counts = not self.is_off and (self.ended_at is None or self.is_late)
        return min(self.waiver, self.fee) if counts else 0

    @property
    def to_pay(self) -> int:
        return 0 if self.is_off else max(self.fee - self.waiver, 0)

    def is_held_at(self, moment: datetime) -> bool:
        return self.began_at <= moment and (self.ended_at is None or moment < self.ended_at)


@dataclass(frozen=True)
class Movement:
    amount: int  # negative for money that went back
    at: datetime


def owed(lines: Sequence[Line], movements: Sequence[Movement]) -> list[int]:
    """A held place owes its fee less its waiver, and a place that was given up owes nothing.

    After the refund deadline, what had been paid for it is kept. The money goes first to the places that stay.
    """
    amounts = [line.to_pay if line.ended_at is None else 0 for line in lines]
    kept = 0
    for moment, index in sorted((line.ended_at, n) for n, line in enumerate(lines) if line.is_late and line.ended_at):
        paid = sum(each.amount for each in movements if each.at <= moment)
        staying = sum(line.to_pay for line in lines if line.is_held_at(moment))
        amounts[index] = max(0, min(lines[index].to_pay, paid - staying - kept))
        kept += amounts[index]
    return amounts


def unpaid(lines: Sequence[Line], movements: Sequence[Movement]) -> list[bool]:
    """Money covers the places in the order of their entries, and only one that none of it reaches can lapse.

    A fee that has risen since is owed, but never costs a place.
    """
    kept = sum(amount for line, amount in zip(lines, owed(lines, movements), strict=True) if line.ended_at)
    left, found = sum(each.amount for each in movements) - kept, []
    for line in lines:
        price = 0 if line.ended_at else min(line.to_pay, line.first_fee)
        found.append(price > 0 and left <= 0)
        left -= price
    return found


def lapses_at(deadline: datetime, unpaid_since: datetime) -> datetime:
    """A place taken after the deadline, or just before it, still gets a fair time."""
    return max(deadline, unpaid_since + FAIR_TIME)

"""The table of figures."""

import sys
import time
import timeit
from contextlib import contextmanager
from dataclasses import dataclass


def say(text):
    print(f"{time.strftime('%H:%M:%S')} {text}", file=sys.stderr, flush=True)


def heading():
    print("| What | Figure | Target | | Baseline loop |\n|---|---|---|---|---|", flush=True)


def row(what, figure, target="", met=None):
    """Beside each figure stands the time of one fixed loop, taken just then, since the machine's speed drifts."""
    verdict = "" if met is None else "met" if met else "MISSED"
    loop = min(timeit.repeat("sum(i * i for i in range(1_000_000))", number=1, repeat=3))
    print(f"| {what} | {figure} | {target} | {verdict} | {1000 * loop:.0f} ms |", flush=True)


@dataclass
class Clock:
    seconds: float = 0


@contextmanager
def timed():
    clock, began = Clock(), time.perf_counter()
    yield clock
    clock.seconds = time.perf_counter() - began


def megabytes(size):
    return f"{size / 1e6:,.0f} MB"

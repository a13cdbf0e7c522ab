"""The table of figures."""

import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass


def say(text):
    print(f"{time.strftime('%H:%M:%S')} {text}", file=sys.stderr, flush=True)


def heading():
    print("| What | Figure | Target | |\n|---|---|---|---|", flush=True)


def row(what, figure, target="", met=None):
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"| {what} | {figure} | {target} | {verdict} |", flush=True)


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

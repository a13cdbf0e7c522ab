"""A target is for a machine whose baseline loop takes 120 ms, and is scaled by the loop's time beside each row."""

import timeit

USUAL_LOOP_SECONDS = 0.12


class Targets:
    def __init__(self):
        self.loop = min(timeit.repeat("sum(i * i for i in range(1_000_000))", number=1, repeat=3))

    def scaled(self, seconds):
        return seconds * self.loop / USUAL_LOOP_SECONDS

    def row(self, what, figure, target, is_met):
        verdict = "met" if is_met else "MISSED"
        print(f"| {what} | {figure} | {target} | {verdict} | {1000 * self.loop:.0f} ms |", flush=True)


def seconds_row(what, seconds, limit, remark=""):
    targets = Targets()
    limit = targets.scaled(limit)
    targets.row(what, f"{seconds:.2f} s{remark}", f"{limit:.2f} s", seconds < limit)


def p95(times):
    return sorted(times)[len(times) * 95 // 100]

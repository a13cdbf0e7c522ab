"""The order of the province's measurements."""

from tests.benchmark.province import hall, pages, pairing, signups, taps
from tests.benchmark.province.building import TRIAL, Province, Size
from tests.benchmark.report import heading

AGES = {1: "at one year", 10: "at ten years"}
TRIAL_BELOW = 0.01


def run(scale, rows, years, folder):
    """The sizes are fixed, but for a run so small that it only tries the benchmark itself."""
    province, times = Province(TRIAL if scale < TRIAL_BELOW else Size(), folder), {}
    heading()
    if "pairing" in rows:
        pairing.run(folder, province.size.paired)
    for age in AGES if "pages" in rows else years:
        province.open(age)
        if "pages" in rows:
            times[age] = pages.times(province)
        if age in years and (work := [name for name in taps.WORK if name in rows]):
            taps.run(province, work, AGES[age])
    if times:
        pages.compare(*times.values())
    for name, measure in {"hall": hall.run, "signups": signups.run, "report": pages.large_report}.items():
        if name in rows:
            province.open(min(years))
            measure(province)

"""The checks of the published lists."""

from federation.jobs import services as jobs
from tests.benchmark.report import megabytes, row, say
from tests.benchmark.site import EARLIER_LISTS, run_job
from tournaments.corrections.models import Verification


def verify(site):
    """The first night has every list to check, and an ordinary night one. The imported list's turn is the quickest."""
    say("Verifying")
    costs = [run_job(lambda: jobs.enqueue("verify", "all", in_rotation=True)) for _night in range(3)]
    assert not any(Verification.objects.values_list("faults", flat=True))
    for what, cost in ((f"all {EARLIER_LISTS + 1} lists", costs[0]), ("an ordinary night", costs[-1])):
        row(f"verify, {what}", f"{cost.seconds:.1f} s; {megabytes(cost.memory)}")

"""The jobs that read everything."""

from tests.benchmark.report import megabytes, row, say
from tests.benchmark.site import EARLIER_LISTS, run_job
from tournaments.corrections.services import duplicates


def run(site):
    def search():
        duplicates.request_search(site.operator)
        return duplicates.latest_search()

    say("Looking for duplicates, verifying and backing up")
    archive = site.folder.parent / "backup.zip"
    for what, measure in {
        "duplicate finder": lambda: run_job(search),
        f"verify, {EARLIER_LISTS + 1} lists": lambda: site.dengji("verify"),
        "backup": lambda: site.dengji("backup", archive),
    }.items():
        cost = measure()
        row(what, f"{cost.seconds:.1f} s; {megabytes(cost.memory)}")
    row("the backup's size", megabytes(archive.stat().st_size))
    archive.unlink()

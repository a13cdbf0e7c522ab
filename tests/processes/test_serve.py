import re

import pytest

from tests.processes.installation import Installation, eventually, fetch

pytestmark = [pytest.mark.slow, pytest.mark.any_database]


def test_serve_releases_an_overdue_signed_off_list_when_it_starts(tmp_path):
    site = Installation(tmp_path)
    site.load_opening_list()
    assert "2024-07: Signed off" in site.run("close_period", "2024-07", "--publish", today="2024-06-10").stderr
    assert "not public yet" in site.run("export_list", "2024-07").stderr

    with site.serve() as (address, printed):
        assert "温柏川" in eventually(lambda: fetch(f"{address}/lists/2024-07/"))
        assert "Create your account" in fetch(re.search(r"http\S+", printed)[0])
        assert "dengji-demo" not in printed
    assert "real federation" in site.run("serve", "--demo", "--port", "0").stderr


@pytest.mark.full
def test_the_demo_has_four_years_of_verified_lists_and_never_serves_as_a_real_site(tmp_path):
    site = Installation(tmp_path)
    with site.serve("--demo") as (address, printed):
        assert all(word in printed for word in ("dengji-demo", "arbiter", "unit", "rating", "admin"))
        assert "demo is loading" in fetch(f"{address}/")
    with site.serve("--demo") as (address, printed):  # the first was killed while it was loading
        assert fetch(f"{address}/lists/", patience=600).count('href="/lists/2') == 9
        assert "demo is loading" not in fetch(f"{address}/")
    verified = site.run("verify")
    assert (verified.returncode, verified.stdout.count("verified"), "awaits" in verified.stdout) == (
        0,
        10,
        False,
    )  # one is revised
    assert "holds the demo" in site.run("serve", "--port", "0").stderr

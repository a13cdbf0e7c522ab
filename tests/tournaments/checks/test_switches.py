from dataclasses import replace

from federation.rulebook.rules import Rulebook
from tests.tournaments.checks.helpers import field
from tournaments.checks.eligibility import field_conditions


def unmet(members, title=False, **switches):
    conditions = field_conditions(members, False, title, replace(Rulebook(), **switches), host="广东")
    return {each.finding.code: each.finding.severity for each in conditions if not each.met}


def test_strict_rated_events():
    assert unmet(field(11, unrated=3)) == {"too_few_players": "warning", "too_many_unrated": "warning"}
    assert set(unmet(field(11, unrated=3), strict_rated_events=True).values()) == {"error"}


def test_host_not_counted():
    assert "too_few_units" not in unmet(field(4))
    assert "too_few_units" in unmet(field(4), host_not_counted=True)
    assert "too_few_units" not in unmet(field(5), host_not_counted=True)


def test_host_exempt_outside_title_events():
    assert unmet(field(12, largest=5)) == {"unit_share": "error"}
    assert unmet(field(12, largest=5), host_exempt=True) == {}
    assert unmet(field(12, largest=5), title=True, host_exempt=True) == {"unit_share": "error"}
